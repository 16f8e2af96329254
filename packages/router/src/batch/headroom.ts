import { spaceEvenly } from './spacing';

/** Of the rate that a provider accepted before it refused. */
const FIRST_SHARE = 0.8;
const DECREASE = 0.7;
/** For each period of the limit in which the batch keeps to its rate. */
const GROWTH = 0.1;
const SHORTEST_PERIOD_MS = 1000;

/** A rate somewhat under a provider's limit, which leaves room for live calls. There is none until the limit is met. */
export class Headroom {
  #requestsPerSecond = Infinity;
  /** The longest pause so far, as a guess at the period over which the provider counts. */
  #periodMs = SHORTEST_PERIOD_MS;
  readonly #startedMs = performance.now();
  /** Answers come later than refusals, so this counts requests as they are sent, and takes off those that are refused. */
  #accepted = 0;
  #acceptedBeforeLimit = 0;
  #limitedAtMs: number | undefined;
  #isHoldingBack = false;
  readonly #waitInLine = spaceEvenly(() => this.#requestsPerSecond);

  /** Waits until a request may go. It spaces them only if `isNeeded`. */
  async wait(isNeeded: boolean, signal: AbortSignal | undefined): Promise<void> {
    if (this.#limitedAtMs !== undefined) this.#slowDown(this.#limitedAtMs);
    const startedMs = performance.now();
    if (isNeeded && this.#requestsPerSecond < Infinity) await this.#waitInLine(signal);
    this.#isHoldingBack = isNeeded && performance.now() - startedMs >= 1;
  }

  sent(): void {
    this.#accepted++;
    // A rate that is not being used shows nothing about what the provider can take.
    if (this.#isHoldingBack) this.#requestsPerSecond += (GROWTH * 1000) / this.#periodMs;
  }

  refused(pauseMs: number): void {
    this.#accepted--;
    this.#periodMs = Math.max(this.#periodMs, pauseMs);
    this.#limitedAtMs ??= performance.now();
  }

  /** It runs as a pause ends, when the refusals that caused it have all come in. */
  #slowDown(limitedAtMs: number): void {
    this.#limitedAtMs = undefined;
    // The pause was only too short.
    if (this.#accepted === this.#acceptedBeforeLimit) return;
    this.#acceptedBeforeLimit = this.#accepted;
    const average = (this.#accepted * 1000) / Math.max(limitedAtMs - this.#startedMs, this.#periodMs);
    this.#requestsPerSecond = this.#isHoldingBack ? this.#requestsPerSecond * DECREASE : average * FIRST_SHARE;
  }
}
