import { DecisionError, type DecisionResponse } from '@decisions/protocol';
import type { Fallback } from './result';
import type { Route, Target } from './route';

export interface Answered {
  readonly target: Target;
  readonly response: DecisionResponse;
  readonly fallback: Fallback | undefined;
}

/** Tries the route's first provider and, if that one is unavailable, its fallback. */
export async function withFallback(
  { first, fallback }: Route,
  signal: AbortSignal | undefined,
  ask: (target: Target) => Promise<DecisionResponse>,
): Promise<Answered> {
  let failure: DecisionError;
  try {
    return { target: first, response: await ask(first), fallback: undefined };
  } catch (error) {
    signal?.throwIfAborted();
    failure = error as DecisionError;
  }
  const { reason } = failure;
  if (!fallback || !reason) throw failure;
  try {
    return { target: fallback, response: await ask(fallback), fallback: { from: first.provider.id, reason } };
  } catch (error) {
    signal?.throwIfAborted();
    throw bothFailed(failure, error as DecisionError);
  }
}

/** A provider that is switched off was not really tried, so the other one's error stands. */
function bothFailed(first: DecisionError, second: DecisionError): DecisionError {
  const message = `${first.message} Fallback: ${second.message}`;
  if (second.code === 'decision_disabled') return new DecisionError(first.code, message, { ...first });
  if (first.code === 'decision_disabled') return new DecisionError(second.code, message, { ...second });
  return new DecisionError('decision_unavailable', message, { ...second, reason: second.reason ?? first.reason });
}
