import type { DecisionStore } from '@decisions/router';
import type { Database, Session } from './database';
import { migrate } from './schema';
import { sqlCache } from './sql-cache';
import { sqlDefinitions } from './sql-definitions';
import { sqlLedger } from './sql-ledger';
import { sqlLog } from './sql-log';

/** The store on either database. It connects and migrates on first use, and again after a failure or a close. */
export function sqlStore(connect: () => Promise<Database>): DecisionStore {
  let opening: Promise<Database> | undefined;

  const connectAndMigrate = async (): Promise<Database> => {
    const database = await connect();
    await migrate(database).catch(async (error: unknown) => {
      await database.close();
      throw error;
    });
    return database;
  };
  const open = (): Promise<Database> => {
    opening ??= connectAndMigrate().catch((error: unknown) => {
      opening = undefined;
      throw error;
    });
    return opening;
  };

  const running = new Set<Promise<unknown>>();
  const use = <Result>(work: (database: Database) => Promise<Result>): Promise<Result> => {
    const result = open()
      .then(work)
      .finally(() => running.delete(result));
    running.add(result);
    return result;
  };
  const session: Session = {
    query: (sql, values) => use((database) => database.query(sql, values)),
    transaction: (work) => use((database) => database.transaction(work)),
  };

  return {
    ...sqlLedger(session),
    ...sqlLog(session),
    ...sqlDefinitions(session),
    cache: sqlCache(session),
    async close() {
      const closing = opening;
      opening = undefined;
      // Another client may be in the middle of something.
      await Promise.allSettled(running);
      await (await closing?.catch(() => undefined))?.close();
    },
  };
}
