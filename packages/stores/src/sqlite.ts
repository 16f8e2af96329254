import { mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { DecisionError } from '@decisions/protocol';
import type { DecisionStore } from '@decisions/router';
import type Libsql from 'libsql';
import { type Database, importDriver, placeholders, type Row, storeDisabled, type Transaction } from './database';
import { sqlStore } from './sql-store';

const BUSY_LIMIT_MS = 10_000;
const BUSY_PAUSE_MS = 4;

/** A store in one file, which the processes of one machine can share. It needs the `libsql` package. */
export function sqlite(path: string): DecisionStore {
  if (typeof path !== 'string' || path.trim() === '') {
    throw new DecisionError('decision_invalid', 'An SQLite store needs the path of a file.');
  }
  const file = path === ':memory:' ? path : resolve(path);
  return sqlStore(() => connect(file));
}

async function connect(file: string): Promise<Database> {
  const Driver = await importDriver<typeof Libsql>('libsql');
  let connection: Libsql.Database | undefined;
  try {
    mkdirSync(dirname(file), { recursive: true });
    const opened = new Driver(file);
    connection = opened;
    // The driver would wait for a lock by blocking the event loop, so the waiting is done here.
    await whenFree(async () =>
      opened.exec('PRAGMA busy_timeout = 0; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL'),
    );
    return database(opened);
  } catch (error) {
    connection?.close();
    if (isBusy(error)) throw error;
    throw storeDisabled(`${file} cannot be opened as an SQLite store: ${(error as Error).message}`);
  }
}

function database(connection: Libsql.Database): Database {
  const statements = new Map<string, { statement: Libsql.Statement; returnsRows: boolean }>();
  const prepare = (sql: string): { statement: Libsql.Statement; returnsRows: boolean } => {
    const prepared = statements.get(sql) ?? {
      statement: connection.prepare(sql),
      returnsRows: /^SELECT|RETURNING/.test(sql),
    };
    statements.set(sql, prepared);
    return prepared;
  };
  const direct: Transaction = {
    async query(sql, values = []) {
      const { statement, returnsRows } = prepare(sql);
      if (returnsRows) return statement.all(values) as Row[];
      statement.run(values);
      return [];
    },
    async insertNew(table, columns, rows) {
      const { statement } = prepare(
        `INSERT INTO ${table} (${columns}) VALUES ${placeholders(columns.length)} ON CONFLICT DO NOTHING`,
      );
      return new Set(rows.filter((values) => statement.run(values).changes > 0).map(([first]) => first));
    },
  };

  // There is one connection, and nothing else may run on it inside a transaction.
  let turn: Promise<unknown> = Promise.resolve();
  const inTurn = <Result>(work: () => Promise<Result>): Promise<Result> =>
    whenFree(() => {
      const result = turn.then(work);
      turn = result.catch(() => {});
      return result;
    });

  return {
    serialKey: 'INTEGER PRIMARY KEY AUTOINCREMENT',
    query: (sql, values) => inTurn(() => direct.query(sql, values)),
    async transaction(work) {
      // Letting other calls finish first puts their rows in the next transaction together.
      await nextTurn();
      return inTurn(async () => {
        connection.exec('BEGIN IMMEDIATE');
        try {
          const result = await work(direct);
          connection.exec('COMMIT');
          return result;
        } finally {
          if (connection.inTransaction) connection.exec('ROLLBACK');
        }
      });
    },
    async close() {
      // The driver keeps the file open for as long as a statement is alive.
      statements.clear();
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

function isBusy(error: unknown): boolean {
  return String(Object(error).code).startsWith('SQLITE_BUSY');
}
