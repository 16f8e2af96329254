import { DecisionError } from '@decisions/protocol';
import type { DecisionStore } from '@decisions/router';

export type Value = string | number | null;
export type Row = Readonly<Record<string, unknown>>;

export interface Queries {
  /** Runs one statement, with a `?` for each value. */
  query(sql: string, values?: readonly Value[]): Promise<Row[]>;
}

export interface Transaction extends Queries {
  /** Asks a driver that keeps its own files to clear the replaced rows out of them. */
  scrubAfterCommit?(): void;
}

export type Ledger = Required<Pick<DecisionStore, 'hold' | 'record'>>;

/** What a server needs around a migration, which runs while a fleet is at work and under roles with few rights. */
export interface MigrationSteps {
  /** Makes other migrating processes wait. */
  begin(transaction: Transaction): Promise<void>;
  beforeAdditions(transaction: Transaction): Promise<void>;
  afterAdditions(transaction: Transaction): Promise<void>;
  /** Starts to build the indexes that are missing, and does not wait for them. */
  buildIndexes(): Promise<void>;
}

/** What the SQL store needs from a driver. `query` only reads, so that writers never meet outside a transaction. */
export interface Database extends Queries {
  /** The type of a primary key that counts up and is never reused. */
  readonly serialKey: string;
  readonly migration?: MigrationSteps;
  /** For a database where each statement costs a round trip. Default: `embeddedLedger`. */
  readonly ledger?: Ledger;
  /** For work that may rightly take long, where other work has a short time limit. */
  readonly patient?: Session;
  /** Fails with `storeDisabled` if the database can never serve as a store. */
  check?(): Promise<void>;
  /** Fails with `storeDisabled` if it cannot take charges, though it may still be read. It runs after the migration. */
  checkWritable?(): Promise<void>;
  transaction<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

/** A database that opens when it is first used. */
export type Session = Pick<Database, 'query' | 'transaction'>;

export function storeDisabled(message: string): DecisionError {
  return new DecisionError('decision_disabled', message);
}

export function isStoreDisabled(error: unknown): boolean {
  return error instanceof DecisionError && error.code === 'decision_disabled';
}

export function placeholders(count: number): string {
  return `(${Array(count).fill('?').join(', ')})`;
}
