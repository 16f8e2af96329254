import type { DecisionCache } from '@decisions/router';
import type { Session } from '../database/database';

const MAX_ENTRIES = 100_000;
const WRITES_PER_SWEEP = 200;

/** Keeps the most recently added entries, until they expire. */
export function sqlCache({ query, transaction }: Session): DecisionCache {
  let writes = 0;
  return {
    async get(key) {
      const [entry] = await query('SELECT body FROM decisions_cache WHERE cache_key = ? AND expires_at_ms > ?', [
        key,
        Date.now(),
      ]);
      return entry?.body;
    },

    async set(key, value, ttlMs) {
      const sweeps = writes++ % WRITES_PER_SWEEP === 0;
      await transaction((sql) =>
        sql.query(
          `INSERT INTO decisions_cache (cache_key, expires_at_ms, body) VALUES (?, ?, ?)
          ON CONFLICT (cache_key) DO UPDATE SET seq = excluded.seq, expires_at_ms = excluded.expires_at_ms, body = excluded.body`,
          [key, Date.now() + ttlMs, value],
        ),
      );
      if (!sweeps) return;
      await transaction(async (sql) => {
        await sql.query('DELETE FROM decisions_cache WHERE expires_at_ms <= ?', [Date.now()]);
        await sql.query(
          `DELETE FROM decisions_cache WHERE seq <= (SELECT max(seq) FROM decisions_cache) - ${MAX_ENTRIES}`,
        );
      });
    },
  };
}
