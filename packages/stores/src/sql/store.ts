import type { DecisionStore } from '@decisions/router';
import { creditsFromBalances } from '@decisions/router/internal';
import type { Database, Ledger, Session } from '../database/database';
import { embeddedLedger } from '../sqlite/ledger';
import { sqlCache } from './cache';
import { sqlCredits } from './credits';
import { sqlDefinitions } from './definitions';
import { lazyDatabase } from './lazy-database';
import type { SqlLog } from './log';

/** The store on either database. */
export function sqlStore(connect: () => Promise<Database>, logOf: (session: Session) => SqlLog): DecisionStore {
  const { use, useForBilling, close } = lazyDatabase(connect);
  const sessionOf = (pick: (database: Database) => Session): Session => ({
    query: (sql, values) => use((database) => pick(database).query(sql, values)),
    transaction: (work) => use((database) => pick(database).transaction(work)),
  });
  const session = sessionOf((database) => database);
  const ledgerOf = (database: Database): Ledger => database.ledger ?? embeddedLedger(database);
  const credits = sqlCredits(session);

  return {
    async hold(holds) {
      const found = await useForBilling((database) => ledgerOf(database).hold(holds));
      // A program may keep credits in its own system with `{ ...store, balance }`, and that balance must still count.
      const isReplaced = this?.balance && this.balance !== credits.balance;
      return isReplaced ? creditsFromBalances(holds.requests, (org) => this.balance(org), found) : found;
    },
    record: (entries) => useForBilling((database) => ledgerOf(database).record(entries)),
    ...credits,
    ...logOf(sessionOf((database) => database.patient ?? database)),
    ...sqlDefinitions(session),
    cache: sqlCache(session),
    close,
  };
}
