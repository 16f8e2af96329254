import { DecisionError } from '@decisions/protocol';

export type Value = string | number | null;
export type Row = Readonly<Record<string, unknown>>;

export interface Queries {
  /** Runs one statement, with a `?` for each value. */
  query(sql: string, values?: readonly Value[]): Promise<Row[]>;
}

export interface Transaction extends Queries {
  /** Inserts the rows whose first column is new, and returns those first columns. */
  insertNew(table: string, columns: readonly string[], rows: readonly (readonly Value[])[]): Promise<Set<unknown>>;
}

/** What the SQL store needs from a driver. `query` only reads, so that writers never meet outside a transaction. */
export interface Database extends Queries {
  /** The type of a primary key that counts up and is never reused. */
  readonly serialKey: string;
  /** A statement that makes other migrating processes wait, where a transaction alone does not. */
  readonly migrationLock?: string;
  /** Fails with `storeDisabled` if the database can never serve as a store. */
  check?(): Promise<void>;
  transaction<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

/** A database that opens when it is first used. */
export type Session = Pick<Database, 'query' | 'transaction'>;

/** The name is not a literal at the `import`, so that a bundler does not demand a driver that is never used. */
export async function importDriver<Driver>(name: 'libsql' | 'pg'): Promise<Driver> {
  try {
    return (await import(/* webpackIgnore: true */ /* @vite-ignore */ name)).default;
  } catch {
    throw storeDisabled(`The store could not load its driver. Install it with: npm install ${name}`);
  }
}

export function storeDisabled(message: string): DecisionError {
  return new DecisionError('decision_disabled', message);
}

export function placeholders(count: number): string {
  return `(${Array(count).fill('?').join(', ')})`;
}
