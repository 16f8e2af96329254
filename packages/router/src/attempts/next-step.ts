import type { FailureReason } from '@decisions/protocol';
import { type Attempt, isAnswered, isFailed, isFinal, isTemporary, latestAt, wasSkipped } from '../model/attempt';
import type { Call } from '../model/call';
import type { Target } from '../model/route';
import type { Breakers } from './breakers';

const FIRST_BACKOFF_MS = 100;

/** The attempt to make next. */
export interface Step {
  readonly target: Target;
  /** Providers that the call can still turn to. Only with one may an open breaker pass the target over. */
  readonly alternatives?: readonly Target[];
  readonly delayMs?: number;
}

/** What a call has to work with. */
export interface Plan {
  readonly call: Call;
  readonly targets: readonly Target[];
  readonly breakers: Breakers;
}

/** Decides which attempt of one call starts when. */
export interface Pace {
  /** `undefined` means that the call is over. */
  nextStep(plan: Plan, attempts: readonly Attempt[]): Step | undefined | Promise<Step | undefined>;
  /** Waits until a request may go, or the signal aborts. The function that it returns hears how the attempt ended. */
  takeTurn?(target: Target, signal: AbortSignal | undefined): Promise<(attempt: Attempt) => void>;
  /** A failure that it deals with by waiting, and so is no reason to pass a provider over. */
  readonly waitsOut?: FailureReason;
  /** How long it has held the call back. */
  readonly waitedMs?: number;
}

/** The usual order: the first provider, its fallback, whichever was passed over, and then retries. */
export function nextStep(plan: Plan, attempts: readonly Attempt[]): Step | undefined {
  if (attempts.some(isAnswered)) return undefined;
  // A provider that is switched off gives up its place, so it does not use up the one fallback.
  const [first, ...later] = plan.targets.filter((target) => !wasSkipped(latestAt(target, attempts), 'disabled'));
  if (!first) return undefined;

  const atFirst = latestAt(first, attempts);
  if (!atFirst) return { target: first, alternatives: later.filter(({ whyDisabled }) => !whyDisabled) };
  if (isFinal(atFirst)) return undefined;

  const [fallback] = later;
  const atFallback = fallback && latestAt(fallback, attempts);
  if (fallback && !atFallback) return { target: fallback };

  const latest = [atFirst, atFallback];
  const passedOver = latest.find((attempt) => wasSkipped(attempt, 'circuit_open'));
  return passedOver ? { target: passedOver.target } : retry(plan, attempts, latest);
}

/**
 * Who to ask again, and when. `latest` is each provider's last attempt, in the route's order. The first provider keeps
 * the retries unless it is in an outage, so that a fallback that is down cannot use them up.
 */
function retry(
  { call: { retries, timeoutMs }, breakers }: Plan,
  attempts: readonly Attempt[],
  latest: readonly (Attempt | undefined)[],
): Step | undefined {
  const failures = attempts.filter(isFailed);
  const retriesMade = failures.length - new Set(failures.map(({ target }) => target)).size;
  if (retriesMade >= retries) return undefined;

  const backoffMs = Math.min(FIRST_BACKOFF_MS * 2 ** retriesMade * (0.75 + Math.random() / 2), timeoutMs);
  const possible = latest
    .filter(isFailed)
    .filter(isTemporary)
    .map(({ target, error, endedMs }) => ({
      target,
      delayMs: error.retryAfterMs ? Math.max(endedMs + error.retryAfterMs - performance.now(), 0) : backoffMs,
    }))
    .filter(({ delayMs }) => delayMs <= timeoutMs);
  return possible.find(({ target }) => !breakers.of(target).isInOutage) ?? possible[0];
}
