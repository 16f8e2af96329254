import type { DecisionStore } from '@decisions/router';
import { ERASURES_KEPT_MS } from '@decisions/router/internal';
import { placeholders, type Session } from '../database/database';

/** Well within either database's limit on the values of a statement. */
const KEYS_PER_READ = 5000;

export function sqlErasures({ query, transaction }: Session): Pick<DecisionStore, 'markErased' | 'readErased'> {
  return {
    async markErased(keys, atMs) {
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
    },

    async readErased(keys) {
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
  };
}
