import { DecisionError } from '@decisions/protocol';
import { createRouter, memoryStore } from '@decisions/router';
import { describe, expect, test, vi } from 'vitest';
import {
  actor,
  answers,
  cast,
  collect,
  delay,
  fails,
  hangs,
  outcomeOf,
  seededRandom,
  traffic,
  useFakeClock,
} from '../../../../tooling/kit/fake-clock';
import { custom, oddsReply, oneQuestion } from '../../../../tooling/kit/fixtures';

useFakeClock();

const atOnce = (client, count: number) => traffic({ count, gapMs: 0 }, () => client.ask(oneQuestion));

function tally(outcomes) {
  const counts = {};
  for (const { status = 200 } of outcomes) counts[status] = (counts[status] ?? 0) + 1;
  return counts;
}

test.each([
  [0.002, 1, 0],
  [0.02, 10, 0],
  [0.021, 11, -0.001],
])('a balance of %d buys %i of 500 calls at once', async (credits, bought, left) => {
  const { client, askedAt } = cast({ a: answers(300) });
  await client.credits.add(credits);
  expect(tally(await atOnce(client, 500))).toEqual({ 200: bought, 402: 500 - bought });
  expect([await client.credits.balance(), askedAt().a.length]).toEqual([left, bought]);
});

test.each([
  [answers(300), 10],
  [fails(), 5],
])('with a fallback at twice the price, credit is spent to zero and no further (%#)', async (step, bought) => {
  const providers = [actor('a', step).provider, actor('b', answers(300), { price: { actions: 0.004 } }).provider];
  const client = createRouter({ providers });
  await client.credits.add(0.02);
  expect([tally(await atOnce(client, 50))[200], await client.credits.balance()]).toEqual([bought, 0]);
});

test('a call waits for held credit, gets it if the holder fails, and can leave the queue', async () => {
  const { client, askedAt } = cast({ a: [fails('provider_error', { afterMs: 400 }), answers(100)] });
  await client.credits.add(0.002);
  const leaving = new AbortController();
  setTimeout(() => leaving.abort('enough'), 50);
  const signals = [undefined, leaving.signal, undefined, undefined];
  const outcomes = await traffic({ count: 4, gapMs: 1 }, (at) => client.ask({ ...oneQuestion, signal: signals[at] }));
  expect(outcomes).toMatchObject([{ status: 503 }, 'enough', { provider: 'a' }, { status: 402 }]);
  expect(askedAt().a).toEqual([0, 400]);
});

test('a top-up lets waiting calls through at once, and other orgs never wait', async () => {
  const { client, askedAt } = cast({ a: [hangs, answers()] });
  await client.credits.add(0.002);
  setTimeout(() => client.credits.add(1), 500);
  await traffic({ count: 3, gapMs: 10 }, (at) => client.for({ org: at === 2 ? 'other' : 'default' }).ask(oneQuestion));
  expect(askedAt().a).toEqual([0, 20, 500]);
});

test('a batch on a small balance ends at zero', async () => {
  const { client } = cast({ a: answers(300) });
  await client.credits.add(0.05);
  const items = client.batch({ name: 'spam', questions: oneQuestion.questions }, Array(1000).fill('x'), {
    concurrency: 1000,
  });
  expect(await outcomeOf(collect(items))).toMatchObject({ code: 'decision_insufficient_credits' });
  expect(await client.credits.balance()).toBe(0);
});

test.each([1, 2, 3, 4, 5, 6])('clients that share a slow, flaky store never overdraw it (seed %i)', async (seed) => {
  const random = seededRandom(seed);
  const inner = memoryStore();
  const slowly =
    (method) =>
    async (...args) => {
      await delay(Math.floor(random() * 30));
      const result = await inner[method](...args);
      await delay(Math.floor(random() * 30));
      return result;
    };
  const store = { ...inner, hold: slowly('hold'), record: slowly('record') };
  const uneven = () => (random() < 0.3 ? fails() : answers(Math.floor(random() * 200)))();
  const clients = [1, 2, 3].map(() => cast({ a: uneven }, { store }).client);
  const orgs = ['x', 'y', 'z'];
  for (const org of orgs) await clients[0].for({ org }).credits.add(0.04);
  const outcomes = await traffic({ count: 400, gapMs: 2 }, (at) =>
    clients[Math.floor(random() * 3)].for({ org: orgs[at % 3] }).ask(oneQuestion),
  );
  expect(tally(outcomes)[200]).toBe(60);
  for (const org of orgs) expect(await inner.balance(org)).toBe(0);
});

describe("with a store's own hold", () => {
  function setUp(step, heldByOthers = () => 0) {
    const store = memoryStore();
    const hold = vi.fn(async ({ requests }) => {
      await delay(4);
      const credits = requests.map(async ({ org }) => [
        org,
        { balance: await store.balance(org), heldByOthers: heldByOthers() },
      ]);
      return new Map(await Promise.all(credits));
    });
    const sent = () => hold.mock.calls.map(([{ requests }]) => requests.map(({ keep, want }) => [keep, want]));
    return { ...cast({ a: step }, { store: { ...store, hold } }), sent };
  }

  test('one round trip carries every org, and what is no longer held is given back', async () => {
    const { client, sent } = setUp(answers(100));
    const tenants = Array.from({ length: 300 }, (_, index) => client.for({ org: `org-${index}` }));
    await Promise.all(tenants.map(({ credits }) => credits.add(1)));
    await outcomeOf(Promise.all(tenants.map((tenant) => tenant.ask(oneQuestion))));
    await outcomeOf(client.close());
    expect(sent()).toEqual([Array(300).fill([0, 2000]), Array(300).fill([0, 0])]);
  });

  test('a long call renews its hold, and an idle client then sends nothing', async () => {
    const { client, ask, sent } = setUp(answers(8000));
    await client.credits.add(1);
    await ask({ timeoutMs: 15_000 });
    await vi.advanceTimersByTimeAsync(60_000);
    expect(sent()).toEqual([[[0, 2000]], [[2000, 0]], [[2000, 0]], [[0, 0]]]);
  });

  test("a call waits for another process's hold, but not for ever", async () => {
    let held = 2000;
    const { client, ask, askedAt } = setUp(answers(), () => held);
    await client.credits.add(0.002);
    expect(await ask()).toMatchObject({ status: 402, message: expect.stringContaining('have not settled') });
    setTimeout(() => {
      held = 0;
    }, 1000);
    expect(await ask()).toMatchObject({ provider: 'a' });
    expect(askedAt().a[0]).toBeGreaterThan(121_000);
  });
});

test('requireCredits refuses an org that was never given any', async () => {
  const { client, ask, askedAt } = cast({ a: answers() }, { requireCredits: true });
  expect(await ask()).toMatchObject({ status: 402, message: expect.stringContaining('never been given credits') });
  expect(askedAt().a).toEqual([]);
  await client.credits.add(1);
  expect(await ask()).toMatchObject({ provider: 'a' });
});

test("in a write outage, one org's free calls cannot crowd out another's charges", async () => {
  const store = memoryStore();
  let isDown = true;
  const record = (entries) => (isDown ? Promise.reject(new Error('Down')) : store.record(entries));
  const client = createRouter({
    providers: [custom('a', async () => oddsReply())],
    store: { ...store, record },
    onError() {},
  });
  await client.credits.add(0.4);
  const noisy = client.for({ org: 'noisy' });
  const abandoned = { ...oneQuestion, signal: AbortSignal.abort() };
  for (let count = 0; count < 100_010; count++) await noisy.ask(abandoned).catch(() => {});
  expect(tally(await atOnce(client, 1000))).toEqual({ 200: 200, 402: 800 });
  isDown = false;
  await outcomeOf(client.close());
  expect(await client.credits.balance()).toBe(0);
});

test("a tenant's prices apply to its calls alone, on top of the client's", async () => {
  const { client, ask } = cast({ a: answers() }, { prices: { a: { costUsd: () => 7 } } });
  const premium = client.for({ org: 'premium', prices: { a: { actions: 0.5 } } }).for({ agent: 'support' });
  await premium.credits.add(1);
  expect(await atOnce(premium, 3)).toMatchObject([{ actions: 0.5, costUsd: 7 }, { actions: 0.5 }, { status: 402 }]);
  expect(await ask()).toMatchObject({ actions: 0.002 });
  expect(() => client.for({ prices: { b: { actions: 1 } } })).toThrow('prices names b');
});

test('a store whose writes say that it is switched off gets no more calls, until one succeeds', async () => {
  const store = memoryStore();
  let isOff = true;
  const record = (entries) =>
    isOff ? Promise.reject(new DecisionError('decision_disabled', 'No right.')) : store.record(entries);
  const { client, ask } = cast({ a: answers() }, { store: { ...store, record }, onError() {} });
  await client.credits.add(1);
  expect([await ask(), await ask()]).toMatchObject([
    { provider: 'a' },
    { code: 'decision_disabled', message: 'No right.' },
  ]);
  isOff = false;
  await vi.advanceTimersByTimeAsync(1000);
  expect([(await ask()).provider, await client.credits.balance()]).toEqual(['a', 0.996]);
});

test.each([
  ['rejects', () => Promise.reject(new Error('Down'))],
  ['hangs', () => new Promise(() => {})],
])('with requireCredits and a store that %s, only an org last seen with credit is answered', async (_, fault) => {
  const store = memoryStore();
  let isDown = false;
  const failing = ['hold', 'balance', 'record'];
  const methods = failing.map((name) => [name, (input) => (isDown ? fault() : store[name](input))]);
  const { client, ask, askedAt } = cast(
    { a: answers() },
    { store: { ...store, ...Object.fromEntries(methods) }, requireCredits: true, onError() {} },
  );
  await client.credits.add(1);
  isDown = true;
  const stranger = client.for({ org: 'stranger' });
  expect(await outcomeOf(stranger.ask(oneQuestion))).toMatchObject({ code: 'decision_unavailable', attempts: [] });
  const batch = stranger.batch({ name: 'spam', questions: oneQuestion.questions }, Array(100).fill('text'));
  expect((await outcomeOf(collect(batch))).message).toContain('balance could not be read');
  expect(askedAt().a).toEqual([]);
  expect((await ask()).actions).toBe(0.002);
});
