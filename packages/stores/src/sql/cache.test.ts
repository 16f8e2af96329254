import { postgres, sqlite } from '@decisions/stores';
import { expect, onTestFinished, type TestContext, test, vi } from 'vitest';
import { emptyDatabase, SQL_KINDS } from '../../../../tooling/kit/databases';
import { watchDrivers } from '../../../../tooling/kit/watch-drivers';

async function open(kind: (typeof SQL_KINDS)[number], context: TestContext) {
  const database = await emptyDatabase(kind, context);
  const store = kind === 'sqlite' ? sqlite(database.address.slice(7)) : postgres(database.address);
  onTestFinished(store.close);
  await store.lastSeq('acme');
  return { ...database, store, cache: store.cache };
}

const keysFrom = (start: number, length: number) => Array.from({ length }, (_, index) => `key ${start + index}`);

test.for(SQL_KINDS)(
  '%s: requests made together share statements, and each gets its own reply',
  async (kind, context) => {
    const sentBy = watchDrivers();
    const { store, cache } = await open(kind, context);
    await store.markErased(['key 1'], 7);
    const keys = keysFrom(0, 1000);
    const sent = await sentBy(async () => {
      await Promise.all([cache.set('key 0', 'replaced', 60_000), ...keys.map((key) => cache.set(key, key, 60_000))]);
      expect(await Promise.all([...keys, 'other'].map(cache.get))).toEqual([...keys, undefined]);
      const marks = await Promise.all(keys.map((key) => store.readErased([key])));
      expect(marks.flatMap((each) => [...each])).toEqual([['key 1', 7]]);
    });
    expect(sent.length).toBeLessThan(30);
  },
);

test.for(SQL_KINDS)('%s: a second pass over a few more entries than fit is nearly all hits', async (kind, context) => {
  const { cache, execute, select } = await open(kind, context);
  await execute(`WITH RECURSIVE counted(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM counted WHERE n < 99999)
    INSERT INTO decisions_cache (cache_key, expires_at_ms, body) SELECT 'key ' || n, ${Date.now() + 3_600_000}, 'x' FROM counted`);
  const missesIn = async (keys: string[]) => {
    const found = await Promise.all(keys.map(cache.get));
    const missed = keys.filter((_, index) => !found[index]);
    await Promise.all(missed.map((key) => cache.set(key, 'x', 3_600_000)));
    return missed.length;
  };
  for (const start of [100_000, 100_500, 101_000]) expect(await missesIn(keysFrom(start, 500))).toBe(500);
  expect(Number((await select('SELECT count(*) AS entries FROM decisions_cache'))[0].entries)).toBe(100_000);
  let misses = 0;
  for (let start = 0; start < 10_000; start += 500) misses += await missesIn(keysFrom(start, 500));
  expect(misses).toBeLessThan(300);
});

test('a store that is closed after each write does not sweep each time', async (context) => {
  const sentBy = watchDrivers();
  const { store, cache } = await open('sqlite', context);
  const sent = await sentBy(async () => {
    for (const key of keysFrom(0, 3)) await cache.set(key, 'x', 60_000).then(store.close);
  });
  expect(sent.filter((sql) => sql.includes('count(*) AS entries'))).toHaveLength(1);
});

test('writes are dropped when too much text is waiting, or when they have waited too long', async (context) => {
  const { cache, select } = await open('sqlite', context);
  const text = 'x'.repeat(1_000_000);
  const writes = Promise.allSettled(keysFrom(0, 40).map((key) => cache.set(key, text, 60_000)));
  const now = performance.now.bind(performance);
  await new Promise(process.nextTick);
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + 11_000);
  onTestFinished(() => clock.mockRestore());
  expect((await writes).map(({ reason }) => reason.message)).toEqual([
    ...Array(32).fill(expect.stringContaining('waited too long')),
    ...Array(8).fill(expect.stringContaining('too many')),
  ]);
  await cache.set('later', text, 60_000);
  expect(await select('SELECT cache_key FROM decisions_cache')).toEqual([{ cache_key: 'later' }]);
});
