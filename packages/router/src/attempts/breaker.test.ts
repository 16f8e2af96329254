import { openai } from '@decisions/openai';
import { createRouter } from '@decisions/router';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { failure, hosts, jevReply, request } from '../../../../tooling/kit/fixtures';
import { hang, reply } from '../../../../tooling/kit/test-server';

beforeEach(() => void vi.useFakeTimers({ toFake: ['Date', 'performance'] }));
afterEach(() => void vi.useRealTimers());

async function afterCalls(count: number, handlers, options = {}) {
  const all = await hosts(handlers);
  const client = createRouter({ providers: all.providers });
  for (let made = 0; made < count; made++) await client.ask({ ...request, ...options }).catch(() => {});
  all.contacted();
  return { ...all, client };
}

test('opens after five failures in a row, for calls that have a fallback', async () => {
  const { client, contacted } = await afterCalls(4, { jev: reply('', 503) });
  expect(client.health()[0]).toEqual({ provider: 'jev', state: 'closed', failures: 4, reason: 'provider_error' });
  await client.ask(request);
  expect(client.health()[0]).toMatchObject({ state: 'open', retryAfterMs: 5000 });
  contacted();

  expect((await client.for({ agent: 'other' }).ask(request)).fallback).toEqual({ from: 'jev', reason: 'circuit_open' });
  expect(contacted()).toEqual(['openai']);
  await failure(client.ask({ ...request, fallback: 'none' }));
  expect(contacted()).toEqual(['jev']);
});

test('one probe at a time finds the recovery, and a failed one doubles the pause', async () => {
  const { client, contacted, jev } = await afterCalls(5, { jev: reply('', 503) });
  const burst = () => Promise.all([1, 2, 3].map(() => client.ask(request)));
  vi.advanceTimersByTime(5000);
  await burst();
  expect(contacted()).toEqual(['jev', 'openai', 'openai', 'openai']);
  expect(client.health()[0]).toMatchObject({ state: 'open', retryAfterMs: 10_000 });

  jev.handler = reply(jevReply);
  vi.advanceTimersByTime(10_000);
  await burst();
  await burst();
  expect(contacted()).toEqual(['jev', 'jev', 'jev', 'jev', 'openai', 'openai']);
  expect(client.health()[0]).toEqual({ provider: 'jev', state: 'closed', failures: 0 });
});

test('an aborted probe lets the next call probe', async () => {
  const { client, jev } = await afterCalls(5, { jev: reply('', 503) });
  const controller = new AbortController();
  vi.advanceTimersByTime(5000);
  jev.handler = () => controller.abort();
  await failure(client.ask({ ...request, signal: controller.signal }));
  jev.handler = reply(jevReply);
  expect((await client.ask(request)).provider).toBe('jev');
});

test('an answer to a request from before it opened does not close it', async () => {
  const { client, jev } = await afterCalls(0, {});
  const held = new Promise((resolve) => {
    jev.handler = resolve;
  });
  const early = client.ask({ ...request, timeoutMs: 15_000 });
  const response = await held;
  jev.handler = reply('', 503);
  for (let made = 0; made < 5; made++) await client.ask(request);

  reply(jevReply)(response);
  expect((await early).provider).toBe('jev');
  expect(client.health()[0]).toMatchObject({ state: 'open', retryAfterMs: 5000 });
});

test('honours Retry-After', async () => {
  const { client, contacted } = await afterCalls(1, { jev: reply('', 429, { 'retry-after': '120' }) });
  vi.advanceTimersByTime(119_000);
  await client.ask(request);
  expect(contacted()).toEqual(['openai']);
  vi.advanceTimersByTime(1000);
  await client.ask(request);
  expect(contacted()).toEqual(['jev', 'openai']);
});

test.each([
  ['rejected', reply({ detail: { error_type: 'max_tokens_exceeded' } }, 400)],
  ['blocked', reply('<html>Denied</html>', 403)],
])('%s input does not count', async (_, jev) => {
  expect((await afterCalls(6, { jev })).client.health()[0]).toMatchObject({ state: 'closed', failures: 0 });
});

test('each region has its own', async () => {
  const { client } = await afterCalls(5, { eu: reply('', 503) }, { region: 'eu' });
  expect(client.health().map(({ provider, region, state }) => [provider, region, state])).toEqual([
    ['jev', undefined, 'closed'],
    ['openai', undefined, 'closed'],
    ['openai', 'eu', 'open'],
  ]);
});

test('a fallback with no key is no reason to pass a provider over', async () => {
  const all = await hosts({ jev: reply('', 429, { 'retry-after': '120' }) });
  const client = createRouter({ providers: [all.providers[0], openai()] });
  await failure(client.ask(request));
  all.jev.handler = reply(jevReply);
  expect(await client.ask(request)).toMatchObject({ provider: 'jev', rule: 'default' });
});

test("one caller's short timeout does not open it for the others", async () => {
  const slow = (response, received) => {
    vi.advanceTimersByTime(300);
    reply(jevReply)(response, received);
  };
  const { client, jev } = await afterCalls(1, { jev: slow });
  jev.handler = hang;
  await Promise.all([1, 2, 3, 4, 5].map(() => failure(client.ask({ ...request, timeoutMs: 100, fallback: 'none' }))));
  expect(client.health()[0]).toMatchObject({ state: 'closed', failures: 0 });
});
