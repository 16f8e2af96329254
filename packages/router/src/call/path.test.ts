import { memoryStore } from '@decisions/router';
import { expect, test } from 'vitest';
import { answers, cast, delay, fails, hangs, outcomeOf, useFakeClock } from '../../../../tooling/kit/fake-clock';

useFakeClock();

const slowly =
  (work) =>
  (...values) =>
    delay(1500).then(() => work(...values));
const slowRecord = (store) => ({ record: slowly(store.record) });
const slowCache = (method: string) => (store) => ({ cache: { ...store.cache, [method]: slowly(store.cache[method]) } });

test.each([
  ['the request, and its row is slow to write', hangs, slowRecord, false],
  ['the read of the balance', answers(), (store) => ({ hold: slowly(store.hold), ...slowRecord(store) }), false],
  ['the read of the cache', answers(), (store) => ({ ...slowCache('get')(store), ...slowRecord(store) }), false],
  ["the write of an answer's row", answers(), slowRecord, true],
  ['the write of the cache', answers(), (store) => ({ ...slowCache('set')(store), ...slowRecord(store) }), true],
])('an abort during %s ends the call at once, and the row still lands', async (_, step, slowParts, isPaidFor) => {
  const store = memoryStore();
  const { client, ask } = cast({ a: step }, { store: { ...store, ...slowParts(store) }, onError() {} });
  await client.credits.add(1);
  const controller = new AbortController();
  const startedMs = performance.now();
  setTimeout(() => controller.abort('enough'), 50);

  const outcome = await ask({ signal: controller.signal, cache: { ttlSeconds: 60 } });
  expect(performance.now() - startedMs).toBe(50);
  expect(outcome).toEqual(isPaidFor ? expect.objectContaining({ actions: 0.002 }) : 'enough');

  expect(await outcomeOf(client.close())).toBeUndefined();
  expect((await client.logs.list()).rows).toHaveLength(1);
  expect(await store.balance('default')).toBe(isPaidFor ? 998_000 : 1_000_000);
});

test("an abort during the write of a failure's row ends the call with the signal's reason", async () => {
  const store = memoryStore();
  const record = (entries) => delay(1500).then(() => store.record(entries));
  const controller = new AbortController();
  setTimeout(() => controller.abort('enough'), 50);
  expect(await cast({ a: fails() }, { store: { ...store, record } }).ask({ signal: controller.signal })).toBe('enough');
});
