import { inspect } from 'node:util';
import { createRouter, memoryStore } from '@decisions/router';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { custom, failure, hosts, jevReply, oddsReply, oneQuestion, request } from '../../../../tooling/kit/fixtures';
import { reply } from '../../../../tooling/kit/test-server';

const providers = [custom('mine', async () => oddsReply(), 0.005)];

afterEach(() => vi.useRealTimers());

test("a call is charged once, at the answering provider's price, and a failure is free", async () => {
  const all = await hosts();
  const client = createRouter({ providers: all.providers });
  expect(await client.credits.balance()).toBeNull();
  await client.credits.add(1);
  expect((await client.ask(request)).actions).toBe(0.005);
  all.jev.handler = reply('', 503);
  expect((await client.ask(request)).actions).toBe(0.01);
  await failure(client.ask({ ...request, fallback: 'none' }));
  expect(await client.credits.balance()).toBe(0.985);
});

test('costUsd follows tokens, cache rates and the EU uplift, and is unknown for an unpriced model', async () => {
  const all = await hosts();
  const client = createRouter({ providers: all.providers });
  const openaiUsd = (600 * 0.1 + 1000 * 0.01 + 400 * 0.125) / 1e6;
  expect((await client.ask(request)).costUsd).toBeCloseTo(0.000042, 12);
  expect((await client.ask({ ...request, provider: 'openai' })).costUsd).toBeCloseTo(openaiUsd, 12);
  expect((await client.ask({ ...request, region: 'eu' })).costUsd).toBeCloseTo(openaiUsd * 1.1, 12);
  all.jev.handler = reply({ ...jevReply, model: 'nimble' });
  expect(await client.ask(request)).not.toHaveProperty('costUsd');
  expect((await client.logs.usage()).map(({ costUsd }) => costUsd !== undefined)).toEqual([false, true]);

  const prices = { jev: { actions: 0.02, costUsd: ({ inputTokens }) => inputTokens / 1000 } };
  expect(await createRouter({ providers: all.providers, prices }).ask(request)).toMatchObject({
    actions: 0.02,
    costUsd: 1,
  });
});

test('a top-up is idempotent on its key, and a bad one changes nothing', async () => {
  const { credits } = createRouter({ providers });
  expect([await credits.add(0.1, { key: 'a' }), await credits.add(0.1, { key: 'a' }), await credits.add(0.2)]).toEqual([
    0.1, 0.1, 0.3,
  ]);
  await expect(credits.add(5, { key: 'a' })).rejects.toThrow('already used for a top-up of 0.1');
  for (const amount of [0, -1, 1e-7, Number.NaN, '5'])
    await expect(credits.add(amount)).rejects.toMatchObject({ code: 'decision_invalid' });
  expect(await credits.balance()).toBe(0.3);
});

test('the call that empties the balance answers; its agent then gets 402 for 60 seconds without a ledger read', async () => {
  vi.useFakeTimers();
  const store = memoryStore();
  const reads = vi.spyOn(store, 'hold');
  const client = createRouter({ providers, store });
  const other = client.for({ agent: 'other' });
  const refused = { code: 'decision_insufficient_credits', status: 402 };
  await client.credits.add(0.007);
  await client.ask(oneQuestion);
  await client.ask(oneQuestion);
  expect(await client.credits.balance()).toBe(-0.003);
  expect(await failure(other.ask(oneQuestion))).toMatchObject(refused);
  expect((await client.for({ org: 'unmetered' }).ask(oneQuestion)).provider).toBe('mine');

  await client.credits.add(1);
  expect((await other.ask(oneQuestion)).provider).toBe('mine');
  await vi.advanceTimersByTimeAsync(59_999);
  reads.mockClear();
  expect(await failure(client.ask(oneQuestion))).toMatchObject(refused);
  expect(reads).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1);
  expect((await client.ask(oneQuestion)).provider).toBe('mine');
});

test('after the 60 seconds, 402 lasts as long as the balance is empty', async () => {
  vi.useFakeTimers();
  const client = createRouter({ providers });
  await client.credits.add(0.005);
  await client.ask(oneQuestion);
  vi.advanceTimersByTime(61_000);
  expect((await failure(client.ask(oneQuestion))).status).toBe(402);
  await client.credits.add(1);
  expect((await client.ask(oneQuestion)).provider).toBe('mine');
});

describe('a store in trouble', () => {
  test('that fails after committing: the answer returns, onError hears no state, and the charge lands once', async () => {
    const store = memoryStore();
    const onError = vi.fn(() => Promise.reject(new Error('A careless handler')));
    const record = vi.fn(store.record).mockImplementationOnce(async (entries) => {
      await store.record(entries);
      throw new Error(`Lost while writing ${entries[0].row.state.text}`);
    });
    const client = createRouter({ providers, store: { ...store, record }, onError });
    await client.credits.add(1);
    await client.ask({ ...oneQuestion, state: 'a private diagnosis', logState: 'full' });
    await client.close();
    expect(inspect(onError.mock.calls)).toContain('Lost while writing [redacted]');
    expect([record.mock.calls.length, await client.credits.balance(), (await client.logs.list()).rows.length]).toEqual([
      2, 0.995, 1,
    ]);
  });

  test('that takes no writes: unwritten charges count against the balance', async () => {
    const client = createRouter({
      providers,
      store: { ...memoryStore(), record: () => Promise.reject(new Error('Read-only')) },
      onError() {},
    });
    await client.credits.add(0.01);
    await client.ask(oneQuestion);
    await client.ask(oneQuestion);
    expect((await failure(client.ask(oneQuestion))).status).toBe(402);
  });

  test('that comes back: a charge that was owed is no longer counted once it is written', async () => {
    vi.useFakeTimers();
    const store = memoryStore();
    const record = vi.fn(store.record).mockRejectedValueOnce(new Error('Down'));
    const client = createRouter({ providers, store: { ...store, record }, onError() {} });
    await client.credits.add(0.01);
    await client.ask(oneQuestion);
    expect(await store.balance('default')).toBe(10_000);
    await vi.advanceTimersByTimeAsync(10_000);
    expect(await store.balance('default')).toBe(5000);
    expect((await client.ask(oneQuestion)).actions).toBe(0.005);
  });

  test('that refuses one row: the others still land', async () => {
    vi.useFakeTimers();
    const store = memoryStore();
    const record = (entries) =>
      entries.some(({ row }) => row.org === 'odd') ? Promise.reject(new Error('No')) : store.record(entries);
    const client = createRouter({ providers, store: { ...store, record }, onError() {} });
    await client.credits.add(1);
    for (const org of ['odd', 'default', 'default', 'odd', 'default']) await client.for({ org }).ask(oneQuestion);
    await vi.advanceTimersByTimeAsync(10_000);
    expect(await client.credits.balance()).toBe(0.985);
  });

  test('that hangs: one call waits a while, the next not at all, and close says what is unwritten', async () => {
    vi.useFakeTimers();
    const never = () => new Promise(() => {});
    const client = createRouter({
      providers,
      store: { ...memoryStore(), hold: never, record: never },
      onError() {},
    });
    const first = client.ask(oneQuestion);
    await vi.advanceTimersByTimeAsync(8000);
    expect([(await first).provider, (await client.ask(oneQuestion)).provider]).toEqual(['mine', 'mine']);
    const closing = failure(client.close());
    await vi.advanceTimersByTimeAsync(10_000);
    expect((await closing).message).toContain('2 log rows and their charges are not written');
  });
});
