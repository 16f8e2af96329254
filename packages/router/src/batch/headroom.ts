import { spaceEvenly } from './spacing';

/** Of the rate that a provider accepted before it refused. */
const FIRST_SHARE = 0.8;
const DECREASE = 0.7;
/** For each period of the limit in which the batch keeps to its rate. */
const GROWTH = 0.1;
const SHORTEST_PERIOD_MS = 1000;
const LEAST_RATE = 0.1;

/** A rate somewhat under a provider's limit, which leaves room for live calls. There is none until the limit is met. */
export class Headroom {
  #requestsPerSecond = Infinity;
  /** The longest pause so far, as a guess at the period over which the provider counts. */
  #periodMs = SHORTEST_PERIOD_MS;
  /** Since the last pause. Answers come later than refusals, so what was accepted is counted as sent less refused. */
  #sent = 0;
  #ratePerRequest = 0;
  #countingSinceMs = performance.now();
  #isHoldingBack = false;
  readonly #waitInLine = spaceEvenly(() => this.#requestsPerSecond);

  /** Spaces the requests only if `isNeeded`. */
  async wait(isNeeded: boolean, signal: AbortSignal | undefined): Promise<void> {
    const startedMs = performance.now();
    if (isNeeded && this.#requestsPerSecond < Infinity) await this.#waitInLine(signal);
    this.#isHoldingBack = isNeeded && performance.now() - startedMs >= 1;
  }

  sent(): void {
    this.#sent++;
    // A rate that is not being used shows nothing about what the provider can take.
    if (this.#isHoldingBack) this.#requestsPerSecond += (GROWTH * 1000) / this.#periodMs;
  }

  /** `pauseMs` is 0 for a request that was already out when the pause began. */
  limited(pauseMs: number): void {
    if (pauseMs > 0) {
      const nowMs = performance.now();
      this.#periodMs = Math.max(this.#periodMs, pauseMs);
      const spanMs = Math.max(nowMs - this.#countingSinceMs, this.#periodMs);
      this.#ratePerRequest = this.#isHoldingBack ? 0 : (FIRST_SHARE * 1000) / spanMs;
      this.#requestsPerSecond = this.#isHoldingBack
        ? this.#requestsPerSecond * DECREASE
        : this.#sent * this.#ratePerRequest;
      this.#sent = 0;
      this.#countingSinceMs = nowMs + pauseMs;
    }
    this.#requestsPerSecond = Math.max(this.#requestsPerSecond - this.#ratePerRequest, LEAST_RATE);
  }
}
