import { DecisionError } from '@decisions/protocol';
import { foreignText } from '../telemetry/foreign-text';
import type { Failure } from './record';

/** What a step threw, as data. */
export function toFailure(thrown: unknown, signal: AbortSignal | undefined): Failure {
  if (signal?.aborted && thrown === signal.reason) return { kind: 'aborted', reason: thrown };
  if (thrown instanceof DecisionError) return { kind: 'failed', error: thrown };
  // Providers and stores are guarded where they are called, which leaves the caller's getters and toJSON methods.
  const error = new DecisionError('decision_invalid', `The request could not be read: ${foreignText(thrown)}`);
  return { kind: 'failed', error };
}
