import type { DecisionStore } from '@decisions/router';
import { ERASURES_KEPT_MS } from '@decisions/router/internal';
import { placeholders, type Queries, type Session } from '../database/database';
import { batched } from './batched';

/** Well within either database's limit on the values of a statement. */
const KEYS_PER_READ = 5000;

export async function markErased({ transaction }: Session, keys: readonly string[], atMs: number): Promise<void> {
  await transaction(async (sql) => {
    // In one order, so that two erasures cannot deadlock.
    for (const key of keys.toSorted()) {
      await sql.query(
        `INSERT INTO decisions_erasures (digest, at_ms) VALUES (?, ?)
        ON CONFLICT (digest) DO UPDATE SET at_ms = excluded.at_ms WHERE excluded.at_ms > decisions_erasures.at_ms`,
        [key, atMs],
      );
    }
  });
  // The marks are in place, and the next erasure sweeps again.
  const sweep = 'DELETE FROM decisions_erasures WHERE at_ms < ?';
  await transaction((sql) => sql.query(sweep, [Math.min(atMs, Date.now()) - ERASURES_KEPT_MS])).catch(() => {});
}

export function erasureReader({ query }: Queries): DecisionStore['readErased'] {
  const read = batched(
    (keys: readonly string[]) => keys.reduce((characters, key) => characters + key.length, 0),
    async (requests) => {
      const keys = [...new Set(requests.flat())];
      const times = new Map<string, number>();
      for (let start = 0; start < keys.length; start += KEYS_PER_READ) {
        const some = keys.slice(start, start + KEYS_PER_READ);
        const marks = await query(
          `SELECT digest, at_ms FROM decisions_erasures WHERE digest IN ${placeholders(some.length)}`,
          some,
        );
        for (const mark of marks) times.set(mark.digest as string, Number(mark.at_ms));
      }
      return times;
    },
  );
  return async (keys) => {
    const times = await read(keys);
    return new Map(keys.flatMap((key) => (times.has(key) ? [[key, times.get(key) as number]] : [])));
  };
}
