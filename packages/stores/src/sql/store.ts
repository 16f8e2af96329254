import type { DecisionStore } from '@decisions/router';
import type { Database, Session } from '../database/database';
import { sqlCache } from './cache';
import { sqlCredits } from './credits';
import { sqlDefinitions } from './definitions';
import { sqlErasures } from './erasures';
import { lazyDatabase } from './lazy-database';
import type { SqlLog } from './log';

/** The store on either database. */
export function sqlStore(connect: () => Promise<Database>, logOf: (session: Session) => SqlLog): DecisionStore {
  const { use, close } = lazyDatabase(connect);
  const session: Session = {
    query: (sql, values) => use((database) => database.query(sql, values)),
    transaction: (work) => use((database) => database.transaction(work)),
  };
  return {
    hold: (holds) =>
      use(async ({ ledger }, backfill) => {
        await backfill.coverSpend(holds.requests.flatMap(({ org, usd }) => (usd ? org : [])));
        return ledger.hold(holds);
      }, 'writable'),
    record: (entries) => use(({ ledger }) => ledger.record(entries), 'writable'),
    ...sqlCredits(session),
    ...logOf({
      query: (sql, values) => use(({ patient }) => patient.query(sql, values), 'backfilled'),
      transaction: (work) => use(({ patient }) => patient.transaction(work), 'backfilled'),
    }),
    ...sqlErasures(session),
    ...sqlDefinitions(session),
    cache: sqlCache(session),
    close,
  };
}
