import type { DecisionCache } from '@decisions/router';
import { type Database, type Dialect, placeholders, type Queries } from '../database/database';
import { batched } from './batched';

const MAX_ENTRIES = 100_000;
/** So many of the newest entries are never evicted. */
const SPARED_ENTRIES = 10_000;
const WRITES_PER_SWEEP = 1000;

type Entry = readonly [key: string, expiresAtMs: number, body: string];

/** `untilSweep` outlasts `close()`, or a handler that closes after each call would sweep the whole table each time. */
export function sqlCache(database: Database, untilSweep: { writes: number }): DecisionCache {
  const { query, transaction } = database.lanes.cache;

  const read = batched(
    (key: string) => key.length,
    async (keys) => {
      const entries = await query(
        `SELECT cache_key, expires_at_ms, body FROM decisions_cache WHERE cache_key IN ${placeholders(keys.length)}`,
        keys,
      );
      const fresh = entries.filter((entry) => Number(entry.expires_at_ms) > Date.now());
      return new Map(fresh.map((entry) => [entry.cache_key, entry.body]));
    },
  );

  const write = batched(
    ([key, , body]: Entry) => key.length + body.length,
    async (entries) => {
      // The last of each key, and in one order, so that two writers cannot deadlock.
      const latest = [...new Map(entries.map((entry) => [entry[0], entry])).values()];
      latest.sort(([one], [other]) => (one < other ? -1 : 1));
      await transaction((sql) =>
        sql.query(
          `INSERT INTO decisions_cache (cache_key, expires_at_ms, body) VALUES ${latest.map(() => '(?, ?, ?)')}
          ON CONFLICT (cache_key) DO UPDATE SET seq = excluded.seq, expires_at_ms = excluded.expires_at_ms, body = excluded.body`,
          latest.flat(),
        ),
      );
      untilSweep.writes -= latest.length;
      if (untilSweep.writes > 0) return;
      untilSweep.writes = WRITES_PER_SWEEP;
      await transaction((sql) => sweep(sql, database.dialect));
    },
  );

  return {
    get: async (key) => (await read(key)).get(key),
    set: (key, value, ttlMs) => write([key, Date.now() + ttlMs, value]),
  };
}

/**
 * Evicts at random. If the oldest went first, a second pass over a few more rows than fit would miss every one: each
 * miss would evict the entry that is read next.
 */
async function sweep({ query }: Queries, { rowLock }: Dialect): Promise<void> {
  const remove = (selection: string): string =>
    `DELETE FROM decisions_cache WHERE seq IN (SELECT seq FROM decisions_cache ${selection} ${rowLock && `${rowLock} SKIP LOCKED`})`;
  await query(remove('WHERE expires_at_ms <= ?'), [Date.now()]);
  const excess = Number((await query('SELECT count(*) AS entries FROM decisions_cache'))[0]?.entries) - MAX_ENTRIES;
  if (excess <= 0) return;
  const isOlder = `seq < (SELECT seq FROM decisions_cache ORDER BY seq DESC LIMIT 1 OFFSET ${SPARED_ENTRIES})`;
  await query(remove(`WHERE ${isOlder} ORDER BY random() LIMIT ?`), [excess]);
}
