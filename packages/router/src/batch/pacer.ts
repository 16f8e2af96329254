import type { FailureReason } from '@decisions/protocol';
import { sleep } from '@decisions/protocol/internal';
import type { Hold } from '../billing/hold-queue';
import type { Failed } from '../model/attempt';
import type { Target } from '../model/route';
import { Lane } from './lane';
import { spaceEvenly, type WaitInLine } from './spacing';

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
  readonly #lanes = new Map<string, Lane>();
  readonly #waitInLine: WaitInLine | undefined;
  readonly #onWait: (wait: BatchWait) => void;

  constructor(requestsPerSecond: number | undefined, onWait: (wait: BatchWait) => void) {
    this.#waitInLine = requestsPerSecond ? spaceEvenly(requestsPerSecond) : undefined;
    this.#onWait = onWait;
  }

  /** From all providers. */
  get answers(): number {
    return [...this.#lanes.values()].reduce((total, { answers }) => total + answers, 0);
  }

  laneOf({ provider: { id } }: Target): Lane {
    const lane = this.#lanes.get(id) ?? new Lane();
    this.#lanes.set(id, lane);
    return lane;
  }

  /** Waits until a request may go, or the signal aborts. */
  async waitForPlace(lane: Lane, signal: AbortSignal | undefined): Promise<Hold | undefined> {
    const pauseLeftMs = (): number => lane.pausedUntilMs - performance.now();
    while (!signal?.aborted) {
      // Outside the line, so that one provider's pause does not hold up requests to another.
      if (pauseLeftMs() > 0) await sleep(Math.ceil(pauseLeftMs()), signal);
      const place = await lane.window.enter(signal);
      if (pauseLeftMs() <= 0) await this.#waitInLine?.(signal);
      if (pauseLeftMs() <= 0) return place;
      place?.release();
    }
    return undefined;
  }

  /** Pauses the provider that failed. Returns false if that would take the batch's wait past `patienceMs`. */
  pause({ target, error }: Failed, patienceMs: number): boolean {
    const waitMs = this.laneOf(target).pause(error.retryAfterMs, patienceMs);
    const { reason = 'provider_error', message } = error;
    if (waitMs) this.#onWait({ provider: target.provider.id, waitMs, reason, message });
    return waitMs !== undefined;
  }
}
