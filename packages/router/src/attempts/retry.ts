import { type Attempt, isFailed, isTemporary } from '../model/attempt';
import type { Call } from '../model/call';
import type { Target } from '../model/route';
import type { Breakers } from './breakers';

const FIRST_BACKOFF_MS = 100;

export interface Retry {
  readonly target: Target;
  readonly delayMs: number;
}

/**
 * Who to ask again, and when. `latest` is each provider's last attempt, in the route's order. The first provider keeps
 * the retries unless it is in an outage, so that a fallback that is down cannot use them up.
 */
export function planRetry(
  { retries, timeoutMs }: Call,
  breakers: Breakers,
  attempts: readonly Attempt[],
  latest: readonly (Attempt | undefined)[],
): Retry | undefined {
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
