import { appendFileSync, chmodSync, existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { DecisionError } from '@decisions/sdk';
import Database from 'libsql';
import type { Result } from '../triage';

export type Labels = { readonly team?: string; readonly refund?: boolean };

export interface SavedTicket {
  readonly number: number;
  readonly text: string;
  readonly isSample: boolean;
  /** The idempotency key that the page sent with it. */
  readonly key?: string;
  /** A ticket has neither this nor `failure` until its first call ends. */
  readonly result?: Result;
  readonly failure?: Pick<DecisionError, 'code' | 'message' | 'decisionId'> & { readonly atMs: number };
  /** What a person said. */
  readonly labels: Labels;
  /** The labels of its call when the log was last read. */
  readonly logged?: Labels;
}

type Fields = Omit<SavedTicket, 'number'>;

/**
 * The application's own table. The SDK's store keeps calls and their labels, not tickets.
 * Every method is synchronous, so two requests never interleave inside one.
 */
export class TicketFile {
  readonly #database: Database.Database;

  constructor(path: string) {
    makePrivate(path);
    this.#database = new Database(path);
    this.#database.exec(`
      PRAGMA busy_timeout = 5000;
      CREATE TABLE IF NOT EXISTS tickets (number INTEGER PRIMARY KEY, fields TEXT NOT NULL)`);
  }

  /** Newest first. */
  all(): SavedTicket[] {
    return this.#query('SELECT * FROM tickets ORDER BY number DESC');
  }

  get(number: number): SavedTicket {
    const [ticket] = this.#query('SELECT * FROM tickets WHERE number = ?', number);
    if (!ticket) throw new Error('There is no such ticket.');
    return ticket;
  }

  add(fields: Fields): SavedTicket {
    return this.#query('INSERT INTO tickets (fields) VALUES (?) RETURNING *', JSON.stringify(fields))[0] as SavedTicket;
  }

  update(number: number, change: Partial<Fields>): SavedTicket {
    const fields = JSON.stringify({ ...this.get(number), ...change });
    return this.#query('UPDATE tickets SET fields = ? WHERE number = ? RETURNING *', fields, number)[0] as SavedTicket;
  }

  #query(sql: string, ...values: (string | number)[]): SavedTicket[] {
    const rows = this.#database.prepare(sql).all(values) as { number: number; fields: string }[];
    return rows.map(({ number, fields }) => ({ ...JSON.parse(fields), number }));
  }
}

/** Tickets are customers' text, so other users cannot read them and git ignores their folder, which is the example's own. */
function makePrivate(path: string): void {
  const folder = dirname(path);
  const ignoreFile = join(folder, '.gitignore');
  mkdirSync(folder, { recursive: true });
  chmodSync(folder, 0o700);
  if (!existsSync(ignoreFile)) appendFileSync(ignoreFile, '*\n', { mode: 0o600 });
  appendFileSync(path, '');
  chmodSync(path, 0o600);
}
