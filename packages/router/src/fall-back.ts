import { DecisionError, type DecisionResponse } from '@decisions/protocol';
import type { Fallback } from './result';
import type { Route, Target } from './route';
import type { Trail } from './trail';

export interface Answered {
  readonly target: Target;
  readonly response: DecisionResponse;
  readonly fallback: Fallback | undefined;
}

/** `skippable` lets an open breaker turn the attempt away, since there is somewhere else to go. */
export type TryTarget = (target: Target, skippable: boolean) => Promise<DecisionResponse>;

/** Tries the route's first provider and, if that one is unavailable, its fallback. */
export async function withFallback(route: Route, trail: Trail, tryTarget: TryTarget): Promise<Answered> {
  const { first, fallback: second } = route;
  let failure: DecisionError;
  try {
    return { target: first, response: await tryTarget(first, second !== undefined), fallback: undefined };
  } catch (error) {
    trail.signal?.throwIfAborted();
    failure = error as DecisionError;
  }
  const { reason } = failure;
  if (!second || !reason) throw failure;

  const fallback = { from: first.provider.id, reason };
  try {
    return { target: second, response: await tryTarget(second, false), fallback };
  } catch (error) {
    trail.signal?.throwIfAborted();
    const { code } = error as DecisionError;
    // A batch's budget cannot pay for the fallback.
    if (code === 'decision_insufficient_credits') throw error;
    // A fallback with no key is no fallback, so the first provider is worth a try after all.
    if (code === 'decision_disabled' && reason === 'circuit_open') {
      return withFallback({ ...route, fallback: undefined }, trail, tryTarget);
    }
    if (code !== 'decision_disabled') trail.fallback = fallback;
    throw bothFailed(failure, error as DecisionError);
  }
}

/** A provider that is switched off was not really tried, so the other one's error stands. */
function bothFailed(first: DecisionError, second: DecisionError): DecisionError {
  const message = `${attributed(first)} Fallback: ${attributed(second)}`;
  if (second.code === 'decision_disabled') return new DecisionError(first.code, message, { ...first });
  if (first.code === 'decision_disabled') return new DecisionError(second.code, message, { ...second });
  return new DecisionError('decision_unavailable', message, { ...second, reason: second.reason ?? first.reason });
}

function attributed({ provider = '', message }: DecisionError): string {
  return message.includes(provider) ? message : `${provider}: ${message}`;
}
