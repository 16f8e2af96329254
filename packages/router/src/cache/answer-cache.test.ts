import { createRouter, memoryStore } from '@decisions/router';
import { Decisions } from '@decisions/sdk';
import { afterEach, expect, test, vi } from 'vitest';
import {
  custom,
  failure,
  hosts,
  image,
  oddsReply,
  oneQuestion,
  questions,
  request,
} from '../../../../tooling/kit/fixtures';
import { hang, reply } from '../../../../tooling/kit/test-server';

const cache = { ttlSeconds: 60 };

afterEach(() => vi.useRealTimers());

test('a hit is free, has its own id, and gets its own minConfidence', async () => {
  const { providers, contacted } = await hosts();
  const client = createRouter({ providers });
  const first = await client.ask({ ...request, cache });
  first.answers.team.probabilities.billing = 0;
  const second = await client.ask({ ...request, cache, minConfidence: 0.9 });
  expect(second).toMatchObject({ cached: true, actions: 0, costUsd: 0, usage: { inputTokens: 0 }, provider: 'jev' });
  expect(second.answers.team).toMatchObject({ uncertain: true, probabilities: { billing: 0.92 } });
  expect(second.decisionId).not.toBe(first.decisionId);
  expect(contacted()).toEqual(['jev']);
});

test.each([
  { state: 'other' },
  { model: 'jev-1.13.0' },
  { provider: 'openai' },
  { fallback: 'none' },
  { region: 'eu' },
  { zeroRetention: true },
  { images: [image] },
  { cache: undefined },
  {
    questions: {
      ...questions,
      team: Decisions.choice('Who should take it?', { tech: 'Faults', billing: 'Money', sales: 'Plans' }),
    },
  },
])('%j is another call', async (change) => {
  const client = createRouter({ providers: (await hosts()).providers });
  await client.ask({ ...request, cache });
  expect((await client.ask({ ...request, cache, ...change })).cached).toBe(false);
});

test("an entry must be younger than the reader's own ttl, and than a day", async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const client = createRouter({ providers: [custom('mine', async () => oddsReply())] });
  const isHit = async (ttlSeconds: number) => (await client.ask({ ...oneQuestion, cache: { ttlSeconds } })).cached;
  await isHit(1e9);
  vi.advanceTimersByTime(86_399_000);
  expect(await isHit(1e9)).toBe(true);
  vi.advanceTimersByTime(1000);
  expect(await isHit(1e9)).toBe(false);
  vi.advanceTimersByTime(10_000);
  expect([await isHit(11), await isHit(10)]).toEqual([true, false]);
});

test('failures are not cached', async () => {
  const all = await hosts();
  const client = createRouter({ providers: all.providers });
  const healthy = all.jev.handler;
  all.jev.handler = reply('', 400);
  await failure(client.ask({ ...request, cache }));
  all.jev.handler = healthy;
  expect((await client.ask({ ...request, cache })).cached).toBe(false);
});

test.each([
  ['throws', () => Promise.reject(new Error('Down'))],
  ['hangs', () => new Promise(() => {})],
  ['returns rubbish', async () => '{"storedAtMs":1,"response":{"answers":{}}}'],
])('a cache that %s is a miss', async (_, get) => {
  const onError = vi.fn();
  const client = createRouter({
    providers: [custom('mine', async () => oddsReply())],
    cache: { get, set: get },
    onError,
  });
  expect((await client.ask({ ...oneQuestion, cache })).cached).toBe(false);
  expect(onError).toHaveBeenCalled();
});

test('identical calls share a fallback too, and count as one failure', async () => {
  const { providers, contacted } = await hosts({ jev: hang });
  const client = createRouter({ providers });
  const results = await Promise.all(
    Array.from({ length: 20 }, () => client.ask({ ...request, cache, timeoutMs: 1500 })),
  );
  expect(results.filter(({ actions }) => actions > 0)).toMatchObject([{ provider: 'openai', rule: 'fallback' }]);
  expect(contacted()).toEqual(['jev', 'openai']);
  expect(client.health()[0]).toMatchObject({ provider: 'jev', failures: 1 });
});

test('a cache that is working through a queue is waited for', async () => {
  const { cache: fast } = memoryStore();
  const providers = [custom('mine', async () => oddsReply())];
  const calls = Array.from({ length: 20 }, (_, index) => ({ ...oneQuestion, state: `state ${index}`, cache }));
  await Promise.all(calls.map((call) => createRouter({ providers, cache: fast }).ask(call)));
  let queued = 0;
  const get = (key: string) => new Promise((resolve) => setTimeout(resolve, 60 * ++queued, fast.get(key)));
  const client = createRouter({ providers, cache: { ...fast, get } });
  expect((await Promise.all(calls.map((call) => client.ask(call)))).filter(({ cached }) => !cached)).toEqual([]);
});

test("another host does not get this one's answers", async () => {
  const store = memoryStore();
  for (const { providers } of [await hosts(), await hosts()]) {
    expect((await createRouter({ providers, store }).ask({ ...request, cache })).cached).toBe(false);
  }
});
