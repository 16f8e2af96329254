import { DecisionError, memoryStore } from '@decisions/router';
import { describe, expect, test, vi } from 'vitest';
import { answers, cast, delay, outcomeOf, useFakeClock } from '../../../../tooling/kit/fake-clock';
import { oneQuestion } from '../../../../tooling/kit/fixtures';

useFakeClock();

describe('a row that the store will not take', () => {
  function setUp() {
    const store = memoryStore();
    const onError = vi.fn();
    const refused = new Set(['odd']);
    const record = (entries) =>
      entries.some(({ row }) => refused.has(row.org)) ? Promise.reject(new Error('No')) : store.record(entries);
    const { client } = cast({ a: answers() }, { store: { ...store, record }, onError });
    /** Whether the call's row was in the store when it returned. */
    const isWrittenFirst = async (org) => {
      const { decisionId } = await client.for({ org }).ask(oneQuestion);
      return (await store.readLog({ org, decisionId }, { limit: 1 })).length === 1;
    };
    return { client, onError, refused, isWrittenFirst };
  }

  test('holds up no other call, later or at the same time', async () => {
    const { isWrittenFirst } = setUp();
    for (const org of ['odd', 'even', 'even']) expect(await isWrittenFirst(org)).toBe(org !== 'odd');
    const orgs = Array.from({ length: 50 }, (_, index) =>
      [0, 3, 17, 40].includes(index) ? 'odd' : `even-${index % 7}`,
    );
    expect(await Promise.all(orgs.map(isWrittenFirst))).toEqual(orgs.map((org) => org !== 'odd'));
  });

  test('is set aside, reported once, fails one close promptly, and lands when the store relents', async () => {
    const { client, onError, refused, isWrittenFirst } = setUp();
    await client.for({ org: 'odd' }).credits.add(1);
    for (const org of ['odd', 'even']) await isWrittenFirst(org);
    await vi.advanceTimersByTimeAsync(60_000);
    expect(onError.mock.calls.map(([{ message }]) => message)).toEqual([
      expect.stringContaining('will be retried'),
      expect.stringMatching(/dec_\w+, which is set aside/),
    ]);
    const startedMs = performance.now();
    expect(await outcomeOf(client.close())).toBeInstanceOf(DecisionError);
    expect(await outcomeOf(client.close())).toBeUndefined();
    expect(performance.now() - startedMs).toBe(1000);
    refused.clear();
    await vi.advanceTimersByTimeAsync(11_000);
    expect(await client.for({ org: 'odd' }).credits.balance()).toBe(0.998);
  });
});

test.each([new DecisionError('decision_disabled', 'No right to update.'), new Error('No right to update.')])(
  'when the label of a pending row is refused (%#), only the label fails',
  async (refusal) => {
    const store = memoryStore();
    const record = vi.fn(store.record).mockRejectedValueOnce(new Error('Down'));
    const onError = vi.fn();
    const amendLog = () => Promise.reject(refusal);
    const { client, ask } = cast({ a: answers() }, { store: { ...store, record, amendLog }, onError });
    await client.credits.add(1);
    await client.reviews.label((await ask()).decisionId, { yes: true });
    await vi.advanceTimersByTimeAsync(5000);
    expect(onError.mock.lastCall[0].message).toContain('No right to update');
    expect([(await ask()).actions, await outcomeOf(client.close())]).toEqual([0.002, undefined]);
    expect(await client.credits.balance()).toBe(0.996);
  },
);

test('several refused rows among those of one org hold up none of the others', async () => {
  const store = memoryStore();
  const record = (entries) =>
    entries.some(({ row }) => row.subject === 'odd') ? Promise.reject(new Error('No')) : store.record(entries);
  const { client } = cast({ a: answers() }, { store: { ...store, record }, onError() {} });
  const calls = Array.from({ length: 21 }, (_, index) =>
    client.ask({ ...oneQuestion, subject: index % 7 === 3 ? 'odd' : 'even' }),
  );
  await Promise.all(calls);
  expect(await store.readLog({ org: 'default' }, { limit: 50 })).toHaveLength(18);
});

test('once the store is known to be slow to fail, calls do not wait for it', async () => {
  const record = () => delay(1800).then(() => Promise.reject(new Error('Down')));
  const { ask } = cast({ a: answers() }, { store: { ...memoryStore(), record }, onError() {} });
  const waits = [];
  for (let count = 0; count < 4; count++) {
    const startedMs = performance.now();
    await ask();
    waits.push(performance.now() - startedMs);
    await vi.advanceTimersByTimeAsync(700);
  }
  expect(waits).toEqual([1800, 0, 0, 0]);
});

test('a write that seemed to fail is charged once, even if its row is pruned before the retry', async () => {
  const store = memoryStore();
  const record = vi
    .fn(store.record)
    .mockImplementationOnce((entries) => store.record(entries).then(() => Promise.reject(new Error('Lost'))));
  const { client, ask } = cast({ a: answers() }, { store: { ...store, record }, onError() {} });
  await client.credits.add(1);
  await ask();
  expect(await client.logs.prune({ until: new Date(Date.now() + 1) })).toBe(1);
  await outcomeOf(client.close());
  expect([await client.credits.balance(), await client.logs.usage()]).toMatchObject([0.998, [{ calls: 1 }]]);
});

test('in an outage, large states give way and every charge is kept', async () => {
  const store = memoryStore();
  let isDown = true;
  const record = (entries) => (isDown ? Promise.reject(new Error('Down')) : store.record(entries));
  const onError = vi.fn();
  const { client, ask } = cast({ a: answers() }, { store: { ...store, record }, onError });
  await client.credits.add(1);
  for (let count = 0; count < 300; count++) await ask({ state: 'x'.repeat(100_000), review: { auditRate: 1 } });
  isDown = false;
  await outcomeOf(client.close());
  expect(onError.mock.calls.filter(([{ message }]) => message.includes('lose their state'))).toHaveLength(1);
  expect(await client.reviews.pending({ limit: 1000 })).toHaveLength(238);
  expect([await client.credits.balance(), (await client.logs.list({ limit: 1 })).rows[0].answers]).toEqual([
    0.4,
    expect.anything(),
  ]);
});

test('while one org is locked in the store, only its calls wait, and its charges land afterwards', async () => {
  const store = memoryStore();
  let isLocked = false;
  const without = async (items, orgOf, send) => {
    const result = new Map(await send(items.filter((item) => !isLocked || orgOf(item) !== 'locked')));
    return isLocked && items.some((item) => orgOf(item) === 'locked') ? result.set('locked', 'locked') : result;
  };
  const hold = (holds) =>
    without(
      holds.requests,
      ({ org }) => org,
      (requests) => store.hold({ ...holds, requests }),
    );
  const record = (entries) => without(entries, ({ row }) => row.org, store.record);
  const onError = vi.fn();
  const { client, ask } = cast({ a: answers(100) }, { store: { ...store, hold, record }, onError });
  const tenant = client.for({ org: 'locked' });
  await tenant.credits.add(1);
  const ended = [];
  const first = tenant.ask(oneQuestion).then(() => ended.push('admitted before'));
  await vi.advanceTimersByTimeAsync(50);
  isLocked = true;
  const second = tenant.ask(oneQuestion).then(() => ended.push('locked out'));
  await ask();
  await vi.advanceTimersByTimeAsync(5000);
  expect([ended, (await client.logs.list()).rows.length, await tenant.credits.balance()]).toEqual([
    ['admitted before'],
    1,
    1,
  ]);
  isLocked = false;
  await outcomeOf(Promise.all([first, second]));
  await outcomeOf(client.close());
  expect([await tenant.credits.balance(), onError.mock.calls]).toEqual([0.996, []]);

  // A lock that lasts is reported once, and is named by the close that it fails.
  isLocked = true;
  const late = Promise.all([tenant.ask(oneQuestion), tenant.ask(oneQuestion)]);
  await vi.advanceTimersByTimeAsync(11_000);
  await late;
  const namesLock = { message: expect.stringContaining('has locked the account of "locked"') };
  expect(onError.mock.calls).toMatchObject([[namesLock]]);
  const closing = client.close().catch((error) => error);
  await vi.advanceTimersByTimeAsync(8000);
  expect(await closing).toMatchObject(namesLock);
  isLocked = false;
  await outcomeOf(client.close());
  expect(await tenant.credits.balance()).toBe(0.992);
});

test('a label is kept at whatever moment it meets a row that is being checked for erasure', async () => {
  const { client } = cast({ a: answers() });
  await client.logs.erase({ subject: 'someone else' });
  vi.setSystemTime(Date.now() - 1000);
  for (let turns = 0; turns < 60; turns++) {
    const { decisionId } = await client.ask(oneQuestion);
    for (let turn = 0; turn < turns; turn++) await null;
    await client.reviews.label(decisionId, { yes: true });
  }
  await client.close();
  const { rows } = await client.logs.list({ limit: 100 });
  expect(rows.filter(({ labels }) => labels)).toHaveLength(60);
});

test('a row that is written just after an outage meets an erasure, though the cache has given up on the marks', async () => {
  const store = memoryStore();
  let isDown = true;
  const record = (entries) => (isDown ? Promise.reject(new Error('down')) : store.record(entries));
  const readErased = (keys) => (isDown ? new Promise(() => {}) : store.readErased(keys));
  const { client } = cast({ a: answers() }, { store: { ...store, record, readErased }, onError() {} });
  const { client: other } = cast({ a: answers() }, { store });
  const asked = { ...oneQuestion, subject: 'ann', cache: { ttlSeconds: 60 } };
  await outcomeOf(other.ask(asked));
  const call = client.ask(asked);
  await vi.advanceTimersByTimeAsync(1500);
  await call;
  await other.logs.erase({ subject: 'ann' });
  isDown = false;
  await outcomeOf(client.close());
  expect((await other.logs.list()).rows.map(({ erased }) => erased)).toEqual([true, true]);
});
