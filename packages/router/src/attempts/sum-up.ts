// What a call's attempts add up to.

import { DecisionError, type FailureReason } from '@decisions/protocol';
import { addContext, type Fallback } from '@decisions/protocol/internal';
import {
  type Attempt,
  type Failed,
  isAnswered,
  isFinal,
  latestOfEach,
  type Skipped,
  wasSkipped,
} from '../model/attempt';
import type { Failure, Reply } from '../model/record';
import type { Route, Target } from '../model/route';

type Miss = Failed | Skipped;

export function winningReply(route: Route, attempts: readonly Attempt[]): Reply | undefined {
  const winner = attempts.find(isAnswered);
  return (
    winner && { target: winner.target, response: winner.response, fallback: fallbackTo(winner.target, route, attempts) }
  );
}

export function failureFrom(route: Route, attempts: readonly Attempt[], signal: AbortSignal | undefined): Failure {
  return signal?.aborted
    ? { kind: 'aborted', reason: signal.reason }
    : { kind: 'failed', error: errorFrom(route, attempts) };
}

/** Why the call went on to `target`. Absent for the route's first provider. */
function fallbackTo(target: Target, route: Route, attempts: readonly Attempt[]): Fallback | undefined {
  if (target === route.targets[0]) return undefined;
  const earlier = latestOfEach(route.targets.slice(0, route.targets.indexOf(target)), attempts);
  const cause = earlier.find((attempt) => !wasSkipped(attempt, 'disabled')) ?? earlier[0];
  return cause && { from: cause.target.provider.id, reason: reasonToMoveOn(cause) };
}

/** The fallback that was asked in vain, if any was. */
export function failedFallback(route: Route, attempts: readonly Attempt[]): Fallback | undefined {
  const last = latestOfEach(route.targets, attempts).findLast(({ outcome }) => outcome === 'failed');
  return last && fallbackTo(last.target, route, attempts);
}

/** The error of a call that got no answer. It tells each provider's last failure, in the route's order. */
function errorFrom(route: Route, attempts: readonly Attempt[]): DecisionError {
  const misses = latestOfEach(route.targets, attempts).filter(
    (attempt) => attempt.outcome === 'failed' || attempt.outcome === 'skipped',
  );
  const overBudget = misses.find((miss) => wasSkipped(miss, 'over_budget'));
  if (overBudget) return new DecisionError('decision_insufficient_credits', messageOf(overBudget));

  const message = misses.length > 1 ? misses.map(attributedMessage).join(' Fallback: ') : misses.map(messageOf)[0];
  const [first, second] = misses.filter((miss) => miss.outcome === 'failed');
  if (!first) {
    const details = { provider: route.targets[0].provider.id, reason: 'disabled' } as const;
    return new DecisionError('decision_disabled', message as string, details);
  }
  // A provider that is switched off was not really tried, so with one failure its own code stands.
  if (!second || isFinal(first)) return addContext(first.error, { message });
  const reason = second.error.reason ?? first.error.reason;
  return addContext(second.error, { code: 'decision_unavailable', message, reason });
}

function reasonToMoveOn(attempt: Attempt): FailureReason {
  if (attempt.outcome === 'failed' && attempt.error.reason) return attempt.error.reason;
  if (attempt.outcome === 'skipped' && attempt.why !== 'over_budget') return attempt.why;
  // Only a hedge moves on from an attempt that has not failed.
  return 'slow';
}

function messageOf(miss: Miss): string {
  return miss.outcome === 'failed' ? miss.error.message : miss.message;
}

function attributedMessage(miss: Miss): string {
  const { id } = miss.target.provider;
  const message = messageOf(miss);
  return message.includes(id) ? message : `${id}: ${message}`;
}
