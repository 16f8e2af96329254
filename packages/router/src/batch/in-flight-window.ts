import { type Hold, HoldQueue } from '../billing/hold-queue';
import { NOTHING } from '../model/money';

const GROWTH = 0.1;

/**
 * How many requests a batch may have at one provider at once. There is no bound until it meets a rate limit. As in TCP,
 * it then shrinks to what the provider did accept, and grows slowly with each answer.
 */
export class InFlightWindow {
  #size = Number.POSITIVE_INFINITY;
  readonly #places: HoldQueue = new HoldQueue(() =>
    this.#places.admitWhile(() => this.#places.holders + 1 <= this.#size),
  );

  /** `undefined` if the signal aborts first. */
  enter(signal: AbortSignal | undefined): Promise<Hold | undefined> {
    return this.#places.hold(NOTHING, signal).catch(() => undefined);
  }

  grow(): void {
    // Room that is not being used shows nothing about what the provider can take.
    if (this.#places.holders < this.#size / 2) return;
    this.#size += Math.max(1 / this.#size, GROWTH);
  }

  /** For a request that met a rate limit, before it leaves. */
  shrink(): void {
    this.#size = Math.max(Math.min(this.#size, this.#places.holders - 1), 1);
  }
}
