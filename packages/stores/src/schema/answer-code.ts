// A short text that stands for all that a row adds to `countAnswers`, so that the database can count rows that are alike.
import { createHash } from 'node:crypto';
import type { AnswerTotals, LogRow } from '@decisions/router';
import { AnswerTally } from '@decisions/router/internal';

/** The counts that are 0 or 1 for one answer. Stored codes depend on their order. */
export const FLAGS = ['kept', 'refused', 'audits', 'compared', 'agreed'] as const;

const RADIX: number = 2 ** FLAGS.length;
const DIGEST_LENGTH = 12;
/** Keeps an index entry within PostgreSQL's 2,704 bytes, beside the longest names. */
const MAX_QUESTIONS = 128;

/**
 * A digest of what was asked and who answered, and then one digit of flags for each of `totalsOf`. It is empty for a row with
 * nothing to count. A row with no code is counted by reading it.
 */
export function answerCodeOf(row: LogRow): string | null {
  // The client only counts by name, so other calls are spared the work.
  if (row.decisionName === undefined) return null;
  const answers = totalsOf(row);
  if (answers.length === 0 || row.erased) return '';
  if (answers.length > MAX_QUESTIONS) return null;
  const kinds = answers.map(({ day, lastAtMs, calls, kept, refused, audits, compared, agreed, ...kind }) => kind);
  const digest = createHash('sha256').update(JSON.stringify(kinds)).digest('base64url').slice(0, DIGEST_LENGTH);
  const digits = answers.map((answer) => FLAGS.reduce((bits, flag, place) => bits | (answer[flag] << place), 0));
  return digest + digits.map((bits) => bits.toString(RADIX)).join('');
}

/** Rows with the same digest differ only in their time and flags. */
export function digestIn(code: string): string {
  return code.slice(0, DIGEST_LENGTH);
}

/** Bit N is the Nth of `FLAGS`, for the question at that place in `totalsOf`. */
export function flagsIn(code: string, place: number): number {
  return Number.parseInt(code.charAt(DIGEST_LENGTH + place), RADIX);
}

/** One for a gate's verdict, and one for each question. */
export function totalsOf(row: LogRow): AnswerTotals[] {
  const tally = new AnswerTally();
  tally.addRow(row);
  return tally.totals();
}
