// An attempt as data. Everything that is said of a call afterwards is worked out from a list of these.

import type { DecisionAttempt, DecisionError, DecisionResponse, FailureReason } from '@decisions/protocol';
import { withoutUndefined } from '@decisions/protocol/internal';
import type { Target } from './route';

interface Ended<Outcome> {
  readonly outcome: Outcome;
  readonly target: Target;
  readonly durationMs: number;
}

export interface Answered extends Ended<'answered'> {
  readonly response: DecisionResponse;
}

export interface Failed extends Ended<'failed'> {
  /** It has a `reason` exactly when another provider could do better. */
  readonly error: DecisionError;
  readonly endedMs: number;
}

/** The provider was not asked. */
export interface Skipped extends Ended<'skipped'> {
  readonly why: 'disabled' | 'circuit_open' | 'over_budget';
  readonly message: string;
}

/** The caller aborted, or another attempt answered first. */
export type Cancelled = Ended<'cancelled'>;

export type Attempt = Answered | Failed | Skipped | Cancelled;

export function isAnswered(attempt: Attempt): attempt is Answered {
  return attempt.outcome === 'answered';
}

export function isFailed(attempt: Attempt | undefined): attempt is Failed {
  return attempt?.outcome === 'failed';
}

export function wasSkipped(attempt: Attempt | undefined, why: Skipped['why']): boolean {
  return attempt?.outcome === 'skipped' && attempt.why === why;
}

export function latestAt(target: Target, attempts: readonly Attempt[]): Attempt | undefined {
  return attempts.findLast((attempt) => attempt.target === target);
}

export function latestOfEach(targets: readonly Target[], attempts: readonly Attempt[]): Attempt[] {
  return targets.flatMap((target) => latestAt(target, attempts) ?? []);
}

/** Trying elsewhere would not be right: the request itself was refused, or its budget is spent. */
export function isFinal(attempt: Attempt): boolean {
  if (attempt.outcome === 'failed') return attempt.error.reason === undefined;
  return wasSkipped(attempt, 'over_budget');
}

const TEMPORARY: readonly FailureReason[] = [
  'timeout',
  'network',
  'stale_connection',
  'rate_limited',
  'provider_error',
];

/** Asking again a little later might work. */
export function isTemporary({ error: { reason, upstreamStatus = 0 } }: Failed): boolean {
  const isRedirect = upstreamStatus >= 300 && upstreamStatus < 400;
  return reason !== undefined && TEMPORARY.includes(reason) && !isRedirect;
}

/** An attempt as results, errors and log rows show it. */
export function describeAttempt(attempt: Attempt): DecisionAttempt {
  const { outcome, durationMs, target } = attempt;
  const provider = target.provider.id;
  switch (attempt.outcome) {
    case 'answered': {
      const { model = target.model, id: requestId } = attempt.response;
      return withoutUndefined({ provider, outcome, durationMs, model, requestId });
    }
    case 'failed': {
      const { reason, message, requestId } = attempt.error;
      return withoutUndefined({ provider, outcome, durationMs, model: target.model, reason, message, requestId });
    }
    case 'skipped': {
      const reason = attempt.why === 'over_budget' ? undefined : attempt.why;
      return withoutUndefined({ provider, outcome, durationMs, reason, message: attempt.message });
    }
    case 'cancelled':
      return withoutUndefined({ provider, outcome, durationMs, model: target.model });
  }
}
