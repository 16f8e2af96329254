import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { DecisionStore } from '@decisions/router';
import type Libsql from 'libsql';
import pLimit from 'p-limit';
import type { Database, ErrorListener, Query, Row, Session } from '../database/database';
import { importInstalled } from '../database/drivers';
import { sqlStore } from '../sql/store';
import { sqliteDialect } from './dialect';
import { isBusy, isReadOnly, mayPass, unusable } from './faults';
import { sqliteLedger } from './ledger';
import { sqliteLog } from './log';
import { preparePrivateFile } from './private-file';
import { type AsyncDriver, openWal, WAL_SETTINGS, type Wal } from './wal';

const BUSY_LIMIT_MS = 10_000;
const BUSY_PAUSE_MS = 4;
/** A longer statement lists its rows, and is seldom used twice. */
const LONGEST_KEPT_SQL = 1000;
const IN_MEMORY = ':memory:';
const IN_BUNDLE = 'it is native, so a bundle needs it in a node_modules folder beside it';
/**
 * The driver would wait for a lock by blocking the event loop, so `whenFree` does the waiting. Freed space is zeroed
 * at all times, since any write can move a row that is erased later.
 */
const SETTINGS = `PRAGMA busy_timeout = 0; ${WAL_SETTINGS}; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON`;

export function storeIn(file: string, onError: ErrorListener): DecisionStore {
  return sqlStore(file === IN_MEMORY ? keptInMemory() : () => connect(file), sqliteLog, onError);
}

/** The data lives in the connection, and other clients may share the store, so it is never closed. */
function keptInMemory(): () => Promise<Database> {
  let kept: Promise<Database> | undefined;
  return async () => {
    kept ??= connect(IN_MEMORY);
    return { ...(await kept), close: async () => {} };
  };
}

async function connect(file: string): Promise<Database> {
  const Driver = await importInstalled<typeof Libsql>('libsql', IN_BUNDLE);
  const Checkpointer = await importInstalled<AsyncDriver>('libsql/promise', IN_BUNDLE);
  let connection: Libsql.Database | undefined;
  try {
    if (file !== IN_MEMORY) preparePrivateFile(file);
    const opened = new Driver(file);
    connection = opened;
    await whenFree(async () => opened.exec(SETTINGS));
    return database(file, opened, file === IN_MEMORY ? undefined : openWal(Checkpointer, file));
  } catch (error) {
    connection?.close();
    throw mayPass(error) ? error : unusable(file, error);
  }
}

/** SQLite opens a read-only file without complaint, and even begins a transaction on it. Only a write tells. */
function tryWriting(connection: Libsql.Database): void {
  try {
    connection.exec('BEGIN; PRAGMA user_version = 0');
  } finally {
    if (connection.inTransaction) connection.exec('ROLLBACK');
  }
}

function database(file: string, connection: Libsql.Database, wal: Wal | undefined): Database {
  const statements = new Map<string, Libsql.Statement>();
  const query: Query = async (sql, values = []) => {
    const statement = statements.get(sql) ?? connection.prepare(sql);
    if (sql.length <= LONGEST_KEPT_SQL) statements.set(sql, statement);
    if (/^SELECT|RETURNING/.test(sql)) return statement.all(values) as Row[];
    statement.run(values);
    return [];
  };

  // There is one connection, and nothing else may run on it inside a transaction.
  const alone = pLimit(1);
  const inTurn = <Result>(work: () => Promise<Result>): Promise<Result> =>
    whenFree(() => alone(work)).catch((error: unknown) => {
      throw isReadOnly(error) ? unusable(file, error) : error;
    });

  const withWriteLock = async <Result>(work: () => Promise<Result>): Promise<Result> => {
    connection.exec('BEGIN IMMEDIATE');
    try {
      const result = await work();
      connection.exec('COMMIT');
      return result;
    } finally {
      if (connection.inTransaction) connection.exec('ROLLBACK');
    }
  };

  // The checkpoint overwrites the old pages in the database. The next write, which changes nothing, cuts off the WAL.
  const scrub = async ({ checkpoint }: Wal): Promise<void> => {
    await withWriteLock(checkpoint);
    await withWriteLock(async () => {
      const [setting] = await query('SELECT user_version FROM pragma_user_version');
      connection.exec(`PRAGMA user_version = ${Number(setting?.user_version)}`);
    });
  };

  const session: Session = {
    query: (sql, values) => inTurn(() => query(sql, values)),
    async transaction(work) {
      // Letting other calls finish first puts their rows in the next transaction together.
      await nextTurn();
      let scrubs = false;
      const scrubAfterCommit = (): void => {
        scrubs = true;
      };
      const result = await inTurn(async () => {
        if (wal?.isLong()) await withWriteLock(wal.checkpoint);
        return withWriteLock(() => work({ query, scrubAfterCommit }));
      });
      if (scrubs && wal) await inTurn(() => scrub(wal));
      return result;
    },
  };

  // One read of the log for each turn of the event loop, however many reports are running.
  const oneAtATime = pLimit(1);
  const readLog: Query = (sql, values) => oneAtATime(() => nextTurn().then(() => session.query(sql, values)));

  return {
    ...session,
    dialect: sqliteDialect,
    lanes: { definitions: session, cache: session, admin: session, log: { ...session, query: readLog } },
    ledger: sqliteLedger(session),
    checkWritable: () => inTurn(async () => tryWriting(connection)),
    async close() {
      // The driver keeps the file open for as long as a statement is alive.
      statements.clear();
      wal?.close();
      connection.close();
    },
  };
}

async function whenFree<Result>(work: () => Promise<Result>): Promise<Result> {
  for (const giveUpAt = performance.now() + BUSY_LIMIT_MS; ; await sleep(Math.random() * BUSY_PAUSE_MS)) {
    try {
      return await work();
    } catch (error) {
      if (!isBusy(error) || performance.now() > giveUpAt) throw error;
    }
  }
}
