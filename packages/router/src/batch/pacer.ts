import type { FailureReason } from '@decisions/protocol';
import { sleep } from '@decisions/protocol/internal';
import type { Breakers } from '../attempts/breakers';
import type { Hold } from '../billing/hold-queue';
import type { Failed } from '../model/attempt';
import type { Target } from '../model/route';
import { spaceEvenly, type WaitInLine } from './spacing';
import { Throttle } from './throttle';

/** A batch leaves room for live calls while there has been one this lately. */
const LIVE_SPELL_MS = 60_000;

/** A pause in a batch's requests to one provider. */
export interface BatchWait<Id extends string = string> {
  readonly provider: Id;
  readonly waitMs: number;
  readonly reason: FailureReason;
  /** The failure that caused it. */
  readonly message: string;
}

/** What the rows of a batch share: their spacing, and each provider's pauses and window. */
export class Pacer {
  readonly #throttles = new Map<string, Throttle>();
  readonly #waitInLine: WaitInLine | undefined;
  readonly #breakers: Breakers;
  readonly #onWait: (wait: BatchWait) => void;

  constructor(breakers: Breakers, requestsPerSecond: number | undefined, onWait: (wait: BatchWait) => void) {
    this.#waitInLine = requestsPerSecond ? spaceEvenly(() => requestsPerSecond) : undefined;
    this.#onWait = onWait;
    this.#breakers = breakers;
  }

  /** From all providers. */
  get answers(): number {
    return [...this.#throttles.values()].reduce((total, { answers }) => total + answers, 0);
  }

  throttleOf({ provider: { id } }: Target): Throttle {
    const throttle = this.#throttles.get(id) ?? new Throttle();
    this.#throttles.set(id, throttle);
    return throttle;
  }

  /** Waits until a request may go, or the signal aborts. */
  async waitForPlace(target: Target, signal: AbortSignal | undefined): Promise<Hold | undefined> {
    const throttle = this.throttleOf(target);
    const hasLiveCalls = (): boolean => this.#breakers.of(target).hasUnpacedCallsWithin(LIVE_SPELL_MS);
    const pauseLeftMs = (): number => throttle.pausedUntilMs - performance.now();
    while (!signal?.aborted) {
      // Outside the line, so that one provider's pause does not hold up requests to another.
      if (pauseLeftMs() > 0) await sleep(Math.ceil(pauseLeftMs()), signal);
      const place = await throttle.window.enter(signal);
      if (pauseLeftMs() <= 0) await throttle.headroom.wait(hasLiveCalls(), signal);
      if (pauseLeftMs() <= 0) await this.#waitInLine?.(signal);
      if (pauseLeftMs() <= 0) {
        throttle.headroom.sent();
        return place;
      }
      place?.release();
    }
    return undefined;
  }

  /** Pauses the provider that failed. Returns false if that would take the batch's wait past `patienceMs`. */
  pause({ target, error }: Failed, patienceMs: number): boolean {
    const waitMs = this.throttleOf(target).pause(error.retryAfterMs, patienceMs);
    const { reason = 'provider_error', message } = error;
    if (waitMs !== undefined && reason === 'rate_limited') this.throttleOf(target).headroom.refused(waitMs);
    if (waitMs) this.#onWait({ provider: target.provider.id, waitMs, reason, message });
    return waitMs !== undefined;
  }
}
