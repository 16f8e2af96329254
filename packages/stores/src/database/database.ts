import { DecisionError } from '@decisions/protocol';
import type { DecisionStore } from '@decisions/router';

export type Value = string | number | null;
export type Row = Readonly<Record<string, unknown>>;
/** Hears of faults in background work. */
export type ErrorListener = (error: Error) => void;

/** Runs one statement, with a `?` for each value. */
export type Query = (sql: string, values?: readonly Value[]) => Promise<Row[]>;

export interface Queries {
  readonly query: Query;
}

export interface Transaction extends Queries {
  /** Asks a driver that keeps its own files to clear the replaced rows out of them. */
  scrubAfterCommit?(): void;
}

export interface Session extends Queries {
  transaction<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result>;
}

/**
 * A kind of work that takes only a share of the database, so that holds and charges do not wait behind it. `cache` also
 * reads the marks of erasure. `log` may rightly take long, where the rest have a short time limit. `admin` is all else.
 */
export type Lane = 'definitions' | 'cache' | 'log' | 'admin';

export type Ledger = Pick<DecisionStore, 'hold' | 'record'>;

/** Where the two databases' SQL differs. */
export interface Dialect {
  /** The type of a primary key that counts up and is never reused. */
  readonly serialKey: string;
  /** Ends a SELECT whose rows must not change before the commit. Empty where a transaction shuts out all other writers. */
  readonly rowLock: '' | 'FOR UPDATE';
  /** SQL for a column of dollars as whole trillionths, rounded as `toPico` does. Their sum never overflows. */
  toPico(column: string): string;
  /** How many gaps in a stretch of `seq` are no sign that rows were deleted. */
  readonly chanceGaps: number;
  /** Creates the triggers that keep the totals and the pruned ids in step with the log, and gives roles their rights on what is new. */
  keepTotals(transaction: Transaction): Promise<void>;
  /** Makes other migrating processes wait until the transaction ends. */
  lockMigration?(transaction: Transaction): Promise<void>;
  /** Makes every reader and writer wait until the transaction ends. */
  lockTables?(transaction: Transaction): Promise<void>;
}

/** What the SQL store needs from a driver. `query` only reads, so that writers never meet outside a transaction. */
export interface Database extends Session {
  readonly dialect: Dialect;
  readonly ledger: Ledger;
  readonly lanes: Readonly<Record<Lane, Session>>;
  /** Fails with `storeDisabled` if the database can never serve as a store. */
  check?(): Promise<void>;
  /** Fails with `storeDisabled` if it cannot take charges, though it may still be read. It runs after the migration. */
  checkWritable(): Promise<void>;
  /** Starts to build the indexes that are missing, and does not wait for them. */
  buildIndexes?(onFailure: ErrorListener): Promise<void>;
  close(): Promise<void>;
}

export function storeDisabled(message: string): DecisionError {
  return new DecisionError('decision_disabled', message);
}

export function isStoreDisabled(error: unknown): boolean {
  return error instanceof DecisionError && error.code === 'decision_disabled';
}

export function placeholders(count: number): string {
  return `(${Array(count).fill('?').join(', ')})`;
}
