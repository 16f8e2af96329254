import type { Call } from '../request/call';
import { InFlightWindow } from './in-flight-window';

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 30_000;
/** So many rows failing, with no later request answered, is the provider's fault and not theirs. */
const ROWS_IN_AN_OUTAGE = 3;

/** One provider, as a batch has met it. */
export class Lane {
  readonly window: InFlightWindow = new InFlightWindow();
  pausedUntilMs = 0;
  answers = 0;
  /** It last said that it is switched off. It then sends nothing, so it need not wait for a turn. */
  isOff = false;
  #nextPauseMs = FIRST_PAUSE_MS;
  #troubleSinceMs: number | undefined;
  #lastSerial = 0;
  #lastAnsweredSerial = 0;
  #firstFailingSerial = 0;
  /** Rows whose requests began after the last one that was answered, and failed. */
  readonly #failing = new Set<Call>();
  readonly #caughtInOutage = new WeakSet<Call>();

  /** Numbers the requests in their order of starting. */
  nextSerial(): number {
    return ++this.#lastSerial;
  }

  answered(serial: number): void {
    this.answers++;
    this.window.grow();
    // An answer to a request from before the trouble began does not show that it is over.
    if (serial < this.#lastAnsweredSerial || serial < this.#firstFailingSerial) return;
    this.#lastAnsweredSerial = serial;
    this.#failing.clear();
    this.#firstFailingSerial = 0;
    this.#nextPauseMs = FIRST_PAUSE_MS;
    this.#troubleSinceMs = undefined;
  }

  failed(serial: number, row: Call): void {
    this.#caughtInOutage.delete(row);
    if (serial < this.#lastAnsweredSerial) return;
    this.#firstFailingSerial ||= serial;
    if (this.#failing.size >= ROWS_IN_AN_OUTAGE) this.#caughtInOutage.add(row);
    else if (this.#failing.add(row).size === ROWS_IN_AN_OUTAGE) {
      for (const each of this.#failing) this.#caughtInOutage.add(each);
    }
  }

  /** Whether the row's last failure was one of many. */
  wasInOutage(row: Call): boolean {
    return this.#caughtInOutage.has(row);
  }

  /**
   * Holds requests back for `askedMs`, or else for a doubling wait. Returns how long a pause this began: 0 if one was
   * already under way, and `undefined` if the trouble would then have lasted longer than `patienceMs`.
   */
  pause(askedMs: number | undefined, patienceMs: number): number | undefined {
    const nowMs = performance.now();
    const waitMs = askedMs || this.#nextPauseMs;
    const isPaused = nowMs < this.pausedUntilMs;
    // Requests that were in flight together met the same trouble, and lengthen the pause once.
    if (isPaused && !askedMs) return 0;
    this.#troubleSinceMs ??= nowMs;
    if (nowMs + waitMs - this.#troubleSinceMs > patienceMs) return undefined;
    this.pausedUntilMs = Math.max(this.pausedUntilMs, nowMs + waitMs);
    if (isPaused) return 0;
    this.#nextPauseMs = Math.min(this.#nextPauseMs * 2, LONGEST_PAUSE_MS);
    return waitMs;
  }
}
