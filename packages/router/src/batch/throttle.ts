import { Headroom } from './headroom';
import { InFlightWindow } from './in-flight-window';

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 30_000;

/** How fast a batch may send to one provider. */
export class Throttle {
  readonly window: InFlightWindow = new InFlightWindow();
  readonly headroom: Headroom = new Headroom();
  pausedUntilMs = 0;
  answers = 0;
  /** It last said that it is switched off. It then sends nothing, so it need not wait for a turn. */
  isOff = false;
  #nextPauseMs = FIRST_PAUSE_MS;
  #firstPausedMs: number | undefined;

  answered(): void {
    this.answers++;
    this.window.grow();
    this.#nextPauseMs = FIRST_PAUSE_MS;
    this.#firstPausedMs = undefined;
  }

  /**
   * Holds requests back for `askedMs`, or else for a doubling wait. Returns how long a pause this began: 0 if one was
   * already under way, and `undefined` if the pauses since the last answer would then exceed `patienceMs`.
   */
  pause(askedMs: number | undefined, patienceMs: number): number | undefined {
    const nowMs = performance.now();
    const waitMs = askedMs || this.#nextPauseMs;
    const isPaused = nowMs < this.pausedUntilMs;
    // Requests that were in flight together met the same fault, and lengthen the pause once.
    if (isPaused && !askedMs) return 0;
    this.#firstPausedMs ??= nowMs;
    if (nowMs + waitMs - this.#firstPausedMs > patienceMs) return undefined;
    this.pausedUntilMs = Math.max(this.pausedUntilMs, nowMs + waitMs);
    if (isPaused) return 0;
    this.#nextPauseMs = Math.min(this.#nextPauseMs * 2, LONGEST_PAUSE_MS);
    return waitMs;
  }
}
