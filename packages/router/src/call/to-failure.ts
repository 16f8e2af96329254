import { DecisionError } from '@decisions/protocol';
import { foreignText } from '../telemetry/foreign-text';
import type { Failure } from './record';

/** What a step threw, as data. */
export function toFailure(thrown: unknown, signal: AbortSignal | undefined): Failure {
  if (signal?.aborted && thrown === signal.reason) return { kind: 'aborted', reason: thrown };
  if (thrown instanceof DecisionError) return { kind: 'failed', error: thrown };
  // Only the caller's own getters and toJSON methods can throw anything else.
  const error = new DecisionError('decision_invalid', `The request could not be read: ${foreignText(thrown)}`);
  return { kind: 'failed', error };
}
