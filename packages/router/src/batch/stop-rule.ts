import type { DecisionError } from '@decisions/protocol';
import { addContext } from '@decisions/protocol/internal';
import { type Attempt, latestAt, wasSkipped } from '../call/attempt';
import type { CallRecord } from '../call/record';
import { OutOfCredits } from '../ledger/out-of-credits';
import { toError } from '../result/to-result';
import { StoreOff } from '../store/outage';

export const DEFAULT_MAX_FAILURES = 25;

/** Hears of each finished row. Returns the error that ends the batch, if going on would only fail more rows. */
export type StopRule = (record: CallRecord) => DecisionError | undefined;

/** A wrong key or model cannot be told from a bad row by one reply, but it can by `maxFailures` of them in a row. */
export function createStopRule(maxFailures: number): StopRule {
  let failuresInARow = 0;
  return (record) => {
    const { ending, attempts } = record.outcome;
    // A cache hit, or a row that was never sent, says nothing of the providers.
    if (ending.kind === 'answered' && attempts.length > 0) failuresInARow = 0;
    if (ending.kind !== 'failed') return undefined;
    if (wouldFailEveryRow(ending.error, attempts)) return toError(record, ending.error);
    if (attempts.length === 0 || ++failuresInARow < maxFailures) return undefined;
    const advice = 'If the rows themselves are at fault, raise maxFailures (--max-failures).';
    const message = `The batch stopped after ${failuresInARow} failed rows in a row. ${advice} The last: ${ending.error.message}`;
    return addContext(toError(record, ending.error), { message });
  };
}

function wouldFailEveryRow(error: DecisionError, attempts: readonly Attempt[]): boolean {
  if (attempts.length === 0) return error instanceof OutOfCredits || error instanceof StoreOff;
  const first = attempts.find((attempt) => !wasSkipped(attempt, 'disabled'));
  if (!first || attempts.some((attempt) => wasSkipped(attempt, 'over_budget'))) return true;
  // While the first provider is not the one that limits, later rows can still be answered.
  const last = latestAt(first.target, attempts);
  return last?.outcome === 'failed' && last.batchWill === 'give_up';
}
