import type { FailureReason } from '@decisions/protocol';
import { sleep } from '@decisions/protocol/internal';
import { type Hold, HoldQueue } from '../billing/hold-queue';
import type { Failed } from '../model/attempt';
import { NOTHING } from '../model/money';
import type { Target } from '../model/route';
import { Headroom } from './headroom';
import type { WaitInLine } from './spacing';

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 30_000;
const WINDOW_GROWTH = 0.1;

/** A pause in a batch's requests to one provider. */
export interface BatchWait<Id extends string = string> {
  readonly provider: Id;
  readonly waitMs: number;
  readonly reason: FailureReason;
  /** The failure that caused it. */
  readonly message: string;
}

/** What the rows of a batch share. */
export interface Pacer {
  /** By provider id. */
  readonly throttles: Map<string, Throttle>;
  /** Spaces the requests to all providers. */
  readonly waitInLine: WaitInLine | undefined;
  /** Whether the batch should leave room for other calls. */
  hasLiveCalls(target: Target): boolean;
  onWait(wait: BatchWait): void;
}

/** How fast a batch may send to one provider. */
export class Throttle {
  answers = 0;
  /** It last said that it is switched off. It then sends nothing, so it need not wait for a turn. */
  isOff = false;
  readonly #pacer: Pacer;
  readonly #headroom = new Headroom();
  /** Requests at once. As in TCP, a rate limit shrinks it to what was accepted, and it grows slowly with each answer. */
  #window = Infinity;
  readonly #places = new HoldQueue((places) => places.admitWhile(() => places.holders + 1 <= this.#window));
  #pausedUntilMs = 0;
  #nextPauseMs = FIRST_PAUSE_MS;
  #firstPausedMs: number | undefined;

  constructor(pacer: Pacer) {
    this.#pacer = pacer;
  }

  /** Waits until a request may go, or the signal aborts. */
  async waitForPlace(target: Target, signal: AbortSignal | undefined): Promise<Hold | undefined> {
    const pauseLeftMs = (): number => this.#pausedUntilMs - performance.now();
    while (!signal?.aborted) {
      // Outside the line, so that one provider's pause does not hold up requests to another.
      if (pauseLeftMs() > 0) await sleep(Math.ceil(pauseLeftMs()), signal);
      const place = await this.#places.hold(NOTHING, signal).catch(() => undefined);
      if (pauseLeftMs() <= 0) await this.#headroom.wait(this.#pacer.hasLiveCalls(target), signal);
      if (pauseLeftMs() <= 0) await this.#pacer.waitInLine?.(signal);
      if (pauseLeftMs() <= 0) {
        this.#headroom.sent();
        return place;
      }
      place?.release();
    }
    return undefined;
  }

  answered(): void {
    this.answers++;
    // Room that is not being used shows nothing about what the provider can take.
    if (this.#places.holders >= this.#window / 2) this.#window += Math.max(1 / this.#window, WINDOW_GROWTH);
    this.#nextPauseMs = FIRST_PAUSE_MS;
    this.#firstPausedMs = undefined;
  }

  /**
   * Holds requests back for as long as the provider asked, or else for a doubling wait. Returns false if the pauses since
   * the last answer would then exceed `patienceMs`. A request that met a rate limit must still have its place.
   */
  pause({ target, error }: Failed, patienceMs: number): boolean {
    const { reason = 'provider_error', message, retryAfterMs } = error;
    if (reason === 'rate_limited') this.#window = Math.max(Math.min(this.#window, this.#places.holders - 1), 1);
    const nowMs = performance.now();
    const waitMs = retryAfterMs || this.#nextPauseMs;
    const isNew = nowMs >= this.#pausedUntilMs;
    // Requests that were in flight together met the same fault, and lengthen the pause once.
    if (isNew || retryAfterMs) {
      this.#firstPausedMs ??= nowMs;
      if (nowMs + waitMs - this.#firstPausedMs > patienceMs) return false;
      this.#pausedUntilMs = Math.max(this.#pausedUntilMs, nowMs + waitMs);
    }
    if (reason === 'rate_limited') this.#headroom.refused(isNew ? waitMs : 0);
    if (isNew) {
      this.#nextPauseMs = Math.min(this.#nextPauseMs * 2, LONGEST_PAUSE_MS);
      this.#pacer.onWait({ provider: target.provider.id, waitMs, reason, message });
    }
    return true;
  }
}
