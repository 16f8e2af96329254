import { DecisionError } from '@decisions/protocol';
import type { Breakers } from '../breaker';
import type { TryTarget } from '../fall-back';
import { sleep } from '../sleep';

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 30_000;
const GIVE_UP_MS = 900_000;

/** One provider's rate limit, as the batch has met it. */
interface Limit {
  pausedUntil: number;
  nextPauseMs: number;
  /** When the present run of 429s began. */
  since: number | undefined;
  /** It has no key. */
  isOff?: boolean;
}

export interface Pacer {
  /** Spaces attempts out, and repeats those that meet a 429 so that they never fall back. */
  pace(tryTarget: TryTarget): TryTarget;
  /** A provider has been limiting for too long, or asks for too long a wait. */
  hasGivenUp(): boolean;
}

export function createPacer(breakers: Breakers, requestsPerSecond: number | undefined, signal: AbortSignal): Pacer {
  const limits = new Map<string, Limit>();
  let nextSlot = 0;
  let givenUp: DecisionError | undefined;

  const takeTurn = async (limit: Limit): Promise<void> => {
    do {
      const now = performance.now();
      const slot = Math.max(now, limit.pausedUntil, nextSlot);
      if (requestsPerSecond) nextSlot = slot + 1000 / requestsPerSecond;
      if (slot > now) await sleep(Math.ceil(slot - now), signal);
    } while (performance.now() < limit.pausedUntil);
  };

  const pause = (limit: Limit, error: DecisionError): void => {
    const now = performance.now();
    const until = now + (error.retryAfterMs || limit.nextPauseMs);
    limit.since ??= now;
    if (until - limit.since > GIVE_UP_MS) {
      // With no reason, it does not fall back.
      const message = `${error.message} The batch waits out a rate limit for at most 15 minutes.`;
      givenUp = new DecisionError('decision_unavailable', message, { ...error, reason: undefined });
      throw givenUp;
    }
    // Attempts that were in flight together met the same limit, and lengthen the pause once.
    if (now < limit.pausedUntil && !error.retryAfterMs) return;
    limit.pausedUntil = Math.max(limit.pausedUntil, until);
    limit.nextPauseMs = Math.min(limit.nextPauseMs * 2, LONGEST_PAUSE_MS);
  };

  return {
    hasGivenUp: () => givenUp !== undefined,
    pace: (tryTarget) => async (target, skippable) => {
      const limit: Limit = limits.get(target.provider.id) ?? {
        pausedUntil: 0,
        nextPauseMs: FIRST_PAUSE_MS,
        since: undefined,
      };
      limits.set(target.provider.id, limit);
      for (;;) {
        const breaker = breakers.of(target);
        const maySkip = (): boolean => skippable && breaker.reason !== 'rate_limited';
        // What is never sent takes no turn.
        if (!limit.isOff && !(maySkip() && breaker.isBlocking)) await takeTurn(limit);
        try {
          const response = await tryTarget(target, maySkip());
          Object.assign(limit, { nextPauseMs: FIRST_PAUSE_MS, since: undefined, isOff: false });
          return response;
        } catch (error) {
          limit.isOff = error instanceof DecisionError && error.reason === 'disabled';
          if (!(error instanceof DecisionError) || error.reason !== 'rate_limited') throw error;
          pause(limit, error);
        }
      }
    },
  };
}
