import type { Call } from '../request/call';
import type { Breakers } from '../routing/breakers';
import type { Route, Target } from '../routing/route';
import { type Attempt, batchWillRepeat, isAnswered, isFinal, latestAt, wasSkipped } from './attempt';
import { planRetry } from './retry';

/** The attempt to make next. */
export interface Step {
  readonly target: Target;
  /** Providers that the call can still turn to. Only with one may an open breaker pass the target over. */
  readonly alternatives?: readonly Target[];
  readonly delayMs?: number;
}

/**
 * Decides from the attempts so far what a call does next: the first provider, its fallback, whichever was passed over,
 * and then retries. `undefined` means that the call is over.
 */
export function nextStep(call: Call, route: Route, breakers: Breakers, attempts: readonly Attempt[]): Step | undefined {
  if (attempts.some(isAnswered)) return undefined;
  // A provider that is switched off gives up its place, so it does not use up the one fallback.
  const [first, ...later] = route.targets.filter((target) => !wasSkipped(latestAt(target, attempts), 'disabled'));
  if (!first) return undefined;

  const atFirst = latestAt(first, attempts);
  if (!atFirst || batchWillRepeat(atFirst)) {
    const hasFallenBack = later.some((target) => latestAt(target, attempts));
    return { target: first, alternatives: hasFallenBack ? [] : later.filter(({ whyDisabled }) => !whyDisabled) };
  }
  if (isFinal(atFirst)) return undefined;

  const [fallback] = later;
  const atFallback = fallback && latestAt(fallback, attempts);
  if (fallback && !atFallback) return { target: fallback };

  const latest = [atFirst, atFallback];
  const passedOver = latest.find((attempt) => wasSkipped(attempt, 'circuit_open'));
  if (passedOver) return { target: passedOver.target };
  const retry = planRetry(call, breakers, attempts, latest);
  return retry ?? (fallback && batchWillRepeat(atFallback) ? { target: fallback } : undefined);
}
