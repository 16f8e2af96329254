import type { DecisionError } from '@decisions/protocol';
import { addContext } from '@decisions/protocol/internal';
import { type Attempt, latestAt, wasSkipped } from '../call/attempt';
import type { CallRecord } from '../call/record';
import { CreditsUnknown, OutOfCredits } from '../ledger/out-of-credits';
import { toError } from '../result/to-result';
import { StoreOff } from '../store/outage';

export const DEFAULT_MAX_FAILURES = 25;

/** Hears of each finished row. Returns the error that ends the batch, if going on would only fail more rows. */
export type StopRule = (record: CallRecord) => DecisionError | undefined;

/** A wrong key or model cannot be told from a bad row by one reply, but it can by `maxFailures` of them in a row. */
export function createStopRule(maxFailures: number): StopRule {
  let failuresInARow = 0;
  let accountFailuresInARow = 0;
  return (record) => {
    const { ending, attempts } = record.outcome;
    if (ending.kind === 'answered') {
      failuresInARow = 0;
      // A cached answer shows that the rows are sound, but not that the key still is.
      if (attempts.length > 0) accountFailuresInARow = 0;
    }
    if (ending.kind !== 'failed') return undefined;
    const { error } = ending;
    if (wouldFailEveryRow(error, attempts)) return toError(record, error);
    if (attempts.length === 0) return undefined;

    const stop = (count: number, advice: string): DecisionError =>
      addContext(toError(record, error), {
        message: `The batch stopped after ${count} failed rows in a row. The last: ${error.message}${advice}`,
      });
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

function wouldFailEveryRow(error: DecisionError, attempts: readonly Attempt[]): boolean {
  if (attempts.length === 0) return [OutOfCredits, CreditsUnknown, StoreOff].some((kind) => error instanceof kind);
  const first = attempts.find((attempt) => !wasSkipped(attempt, 'disabled'));
  if (!first || attempts.some((attempt) => wasSkipped(attempt, 'over_budget'))) return true;
  // While the first provider is not the one that limits, later rows can still be answered.
  const last = latestAt(first.target, attempts);
  return last?.outcome === 'failed' && last.batchWill === 'give_up';
}
