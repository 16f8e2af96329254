import { oncePer } from '@decisions/protocol/internal';
import type { DecisionStore } from '@decisions/router';
import type { Database, ErrorListener, Lane, Session } from '../database/database';
import { sqlCache } from './cache';
import { sqlCredits } from './credits';
import { sqlDefinitions } from './definitions';
import { erasureReader, markErased } from './erasures';
import { lazyDatabase, type Need } from './lazy-database';
import type { SqlLog } from './log';

/** The store on either database. */
export function sqlStore(
  connect: () => Promise<Database>,
  logOf: (session: Session) => SqlLog,
  onError: ErrorListener,
): DecisionStore {
  const { use, close } = lazyDatabase(connect, onError);
  const sessionIn = (lane: Lane, need?: Need): Session => ({
    query: (sql, values) => use(({ lanes }) => lanes[lane].query(sql, values), need),
    transaction: (work) => use(({ lanes }) => lanes[lane].transaction(work), need),
  });
  const admin = sessionIn('admin');
  const untilSweep = { writes: 0 };
  // Each open database has its own queues, so that closing it waits for them.
  const cacheOf = oncePer((database: Database) => sqlCache(database, untilSweep));
  const erasureReaderOf = oncePer(({ lanes }: Database) => erasureReader(lanes.cache));
  return {
    hold: (holds) =>
      use(async ({ ledger }, backfill) => {
        await backfill.coverSpend(holds.requests.flatMap(({ org, usd }) => (usd ? org : [])));
        return ledger.hold(holds);
      }, 'writable'),
    record: (entries) => use(({ ledger }) => ledger.record(entries), 'writable'),
    ...sqlCredits(admin),
    ...logOf(sessionIn('log', 'backfilled')),
    ...sqlDefinitions(admin),
    readDefinition: sqlDefinitions(sessionIn('definitions')).readDefinition,
    markErased: (keys, atMs) => markErased(admin, keys, atMs),
    readErased: (keys) => use((database) => erasureReaderOf(database)(keys)),
    cache: {
      get: (key) => use((database) => cacheOf(database).get(key)),
      set: (key, value, ttlMs) => use((database) => cacheOf(database).set(key, value, ttlMs)),
    },
    close,
  };
}
