import { addContext, sleep, waitUnlessAborted } from '@decisions/protocol/internal';
import { type Attempt, type Failed, wasSkipped } from '../call/attempt';
import type { Target } from '../routing/route';

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 30_000;
const GIVE_UP_MS = 900_000;

/** Spaces out a batch's requests, and pauses them while a provider is limiting its rate. */
export interface Pacer {
  /** Waits until the request may go, or the signal aborts. Returns how long that took. */
  takeTurn(target: Target, signal: AbortSignal | undefined): Promise<number>;
  /** Learns from an attempt. One that met a rate limit comes back marked with what the batch will do. */
  settle(attempt: Attempt): Attempt;
}

/** One provider's rate limit, as the batch has met it. */
interface Limit {
  pausedUntilMs: number;
  nextPauseMs: number;
  /** When the present run of 429s began. */
  limitedSinceMs: number | undefined;
  /** It last said that it is switched off. It then sends nothing, so it need not wait for a turn. */
  isOff: boolean;
}

export function createPacer(requestsPerSecond: number | undefined): Pacer {
  const limits = new Map<string, Limit>();
  let nextTurnMs = 0;
  let lastInLine = Promise.resolve();

  // A turn is taken only at the front of the line, so a request that is cancelled before then uses none.
  const waitInLine = (spacingMs: number, signal: AbortSignal | undefined): Promise<void> => {
    const joinedMs = performance.now();
    lastInLine = lastInLine.then(async () => {
      const turnMs = Math.max(nextTurnMs, joinedMs);
      if (turnMs > performance.now()) await sleep(Math.ceil(turnMs - performance.now()), signal);
      if (!signal?.aborted) nextTurnMs = turnMs + spacingMs;
    });
    return waitUnlessAborted(lastInLine, signal);
  };

  const limitOf = ({ provider: { id } }: Target): Limit => {
    const limit = limits.get(id) ?? {
      pausedUntilMs: 0,
      nextPauseMs: FIRST_PAUSE_MS,
      limitedSinceMs: undefined,
      isOff: false,
    };
    limits.set(id, limit);
    return limit;
  };

  return {
    async takeTurn(target, signal) {
      const limit = limitOf(target);
      if (limit.isOff) return 0;
      const startedMs = performance.now();
      do {
        // Outside the line, so that one provider's pause does not hold up requests to another.
        const pauseMs = limit.pausedUntilMs - performance.now();
        if (pauseMs > 0) await sleep(Math.ceil(pauseMs), signal);
        if (requestsPerSecond) await waitInLine(1000 / requestsPerSecond, signal);
      } while (performance.now() < limit.pausedUntilMs && !signal?.aborted);
      return performance.now() - startedMs;
    },

    settle(attempt) {
      const limit = limitOf(attempt.target);
      limit.isOff = wasSkipped(attempt, 'disabled');
      if (attempt.outcome === 'answered') {
        limit.nextPauseMs = FIRST_PAUSE_MS;
        limit.limitedSinceMs = undefined;
      }
      return attempt.outcome === 'failed' && attempt.error.reason === 'rate_limited' ? pause(limit, attempt) : attempt;
    },
  };
}

function pause(limit: Limit, attempt: Failed): Failed {
  const { error } = attempt;
  const nowMs = performance.now();
  const untilMs = nowMs + (error.retryAfterMs || limit.nextPauseMs);
  limit.limitedSinceMs ??= nowMs;
  if (untilMs - limit.limitedSinceMs > GIVE_UP_MS) {
    const message = `${error.message} The batch waits out a rate limit for at most 15 minutes.`;
    return { ...attempt, error: addContext(error, { message }), batchWill: 'give_up' };
  }
  // Requests that were in flight together met the same limit, and lengthen the pause once.
  if (nowMs >= limit.pausedUntilMs || error.retryAfterMs) {
    limit.pausedUntilMs = Math.max(limit.pausedUntilMs, untilMs);
    limit.nextPauseMs = Math.min(limit.nextPauseMs * 2, LONGEST_PAUSE_MS);
  }
  return { ...attempt, batchWill: 'wait' };
}
