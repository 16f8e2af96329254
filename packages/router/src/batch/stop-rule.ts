import type { DecisionError } from '@decisions/protocol';
import { addContext } from '@decisions/protocol/internal';
import { type Attempt, wasSkipped } from '../model/attempt';
import type { CallRecord, Outcome } from '../model/record';
import { toError } from '../model/to-result';
import type { RowPace } from './row-pace';

export const DEFAULT_MAX_FAILURES = 25;

/**
 * The rule hears of each finished row, and returns the error that ends the batch if going on would only fail more rows.
 * A wrong key or model cannot be told from a bad row by one reply, but it can by `maxFailures` of them in a row.
 */
export function createStopRule(maxFailures: number): (record: CallRecord, pace: RowPace) => DecisionError | undefined {
  let failuresInARow = 0;
  let accountFailuresInARow = 0;
  return (record, { hasGivenUp }) => {
    const { ending, attempts } = record.outcome;
    if (ending.kind === 'answered') {
      failuresInARow = 0;
      // A cached answer shows that the rows are sound, but not that the key still is.
      if (attempts.length > 0) accountFailuresInARow = 0;
    }
    if (ending.kind !== 'failed') return undefined;
    const { error } = ending;
    const saying = (message: string): DecisionError => addContext(toError(record, error), { message });
    if (hasGivenUp) return saying(`${error.message} The batch waits out a rate limit for at most 15 minutes.`);
    if (wouldFailEveryRow(record.outcome)) return toError(record, error);
    if (attempts.length === 0) return undefined;

    const stop = (count: number, advice: string): DecisionError =>
      saying(`The batch stopped after ${count} failed rows in a row. The last: ${error.message}${advice}`);
    failuresInARow++;
    // No row can cause these, so a high `maxFailures` is no reason to go on.
    if (attempts.every(isAccountFailure)) {
      const hasHadEnough = ++accountFailuresInARow >= Math.min(maxFailures, DEFAULT_MAX_FAILURES);
      return hasHadEnough ? stop(accountFailuresInARow, '') : undefined;
    }
    if (failuresInARow < maxFailures) return undefined;
    return stop(failuresInARow, ' If the rows themselves are at fault, raise maxFailures (--max-failures).');
  };
}

function isAccountFailure(attempt: Attempt): boolean {
  return attempt.outcome === 'failed'
    ? ['auth', 'quota'].includes(attempt.error.reason ?? '')
    : attempt.outcome === 'skipped';
}

function wouldFailEveryRow({ attempts, wasNotAdmitted = false }: Outcome): boolean {
  if (attempts.length === 0) return wasNotAdmitted;
  return (
    attempts.every((attempt) => wasSkipped(attempt, 'disabled')) ||
    attempts.some((attempt) => wasSkipped(attempt, 'over_budget'))
  );
}
