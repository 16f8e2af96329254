import { DecisionError } from '@decisions/protocol';
import { foreignText } from '../model/faults';
import type { Failure } from '../model/record';

/** What a step threw, as data. */
export function toFailure(thrown: unknown, signal: AbortSignal | undefined): Failure {
  if (signal?.aborted && thrown === signal.reason) return { kind: 'aborted', reason: thrown };
  if (thrown instanceof DecisionError) return { kind: 'failed', error: thrown };
  const message = `The call failed unexpectedly: ${foreignText(thrown)}`;
  return { kind: 'failed', error: new DecisionError('decision_unavailable', message) };
}
