import type { Route, Target } from '../routing/route';
import { type Attempt, isAnswered, isFinal, latestAt, wasSkipped } from './attempt';

/** The attempt to make next. */
export interface Step {
  readonly target: Target;
  /** Who is asked if this one fails. Only with one may an open breaker pass the target over. */
  readonly fallback?: Target | undefined;
}

/** Decides from the attempts so far what a call does next. `undefined` means that it is over. */
export function nextStep(route: Route, attempts: readonly Attempt[]): Step | undefined {
  if (attempts.some(isAnswered)) return undefined;
  const [first, fallback] = route.targets;
  const atFirst = latestAt(first, attempts);
  if (!atFirst) return { target: first, fallback };
  if (isFinal(atFirst)) return undefined;
  if (isWaitedOut(atFirst)) return { target: first, fallback };

  if (!fallback) return undefined;
  const atFallback = latestAt(fallback, attempts);
  if (!atFallback || isWaitedOut(atFallback)) return { target: fallback };
  return wasSkipped(atFirst, 'circuit_open') && wasSkipped(atFallback, 'disabled') ? { target: first } : undefined;
}

function isWaitedOut(attempt: Attempt): boolean {
  return attempt.outcome === 'failed' && attempt.batchWill === 'wait';
}
