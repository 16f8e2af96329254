// An attempt as data. Everything that is said of a call afterwards is worked out from a list of these.
import type { DecisionError, DecisionResponse, FailureReason } from '@decisions/protocol';
import type { Target } from '../routing/route';

export interface Timed {
  readonly target: Target;
  readonly durationMs: number;
  /** How long a batch held it back before it began. */
  readonly pacedMs: number;
}

export interface Answered extends Timed {
  readonly outcome: 'answered';
  readonly response: DecisionResponse;
}

export interface Failed extends Timed {
  readonly outcome: 'failed';
  /** It has a `reason` exactly when another provider could do better. */
  readonly error: DecisionError;
  readonly endedMs: number;
  /** What a batch does about a fault of the whole run, such as a rate limit. */
  readonly batchWill?: 'wait' | 'give_up';
}

/** The provider was not asked. */
export interface Skipped extends Timed {
  readonly outcome: 'skipped';
  readonly why: 'disabled' | 'circuit_open' | 'over_budget';
  readonly message: string;
}

/** The caller aborted, or another attempt answered first. */
export interface Cancelled extends Timed {
  readonly outcome: 'cancelled';
}

export type Attempt = Answered | Failed | Skipped | Cancelled;

export function isAnswered(attempt: Attempt): attempt is Answered {
  return attempt.outcome === 'answered';
}

export function wasSkipped(attempt: Attempt | undefined, why: Skipped['why']): boolean {
  return attempt?.outcome === 'skipped' && attempt.why === why;
}

export function batchWillRepeat(attempt: Attempt | undefined): boolean {
  return attempt?.outcome === 'failed' && attempt.batchWill === 'wait';
}

export function latestAt(target: Target, attempts: readonly Attempt[]): Attempt | undefined {
  return attempts.findLast((attempt) => attempt.target === target);
}

export function latestOfEach(targets: readonly Target[], attempts: readonly Attempt[]): Attempt[] {
  return targets.flatMap((target) => latestAt(target, attempts) ?? []);
}

/** Trying elsewhere would not be right: the request itself was refused, or its batch cannot go on. */
export function isFinal(attempt: Attempt): boolean {
  if (attempt.outcome === 'failed') return attempt.error.reason === undefined || attempt.batchWill === 'give_up';
  return wasSkipped(attempt, 'over_budget');
}

const MAY_PASS: ReadonlySet<FailureReason | undefined> = new Set([
  'timeout',
  'network',
  'stale_connection',
  'rate_limited',
  'provider_error',
] as const);

/** Asking again a little later might work. */
export function mayPass({ error: { reason, upstreamStatus = 0 } }: Failed): boolean {
  const isRedirect = upstreamStatus >= 300 && upstreamStatus < 400;
  return MAY_PASS.has(reason) && !isRedirect;
}
