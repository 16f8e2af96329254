import type { LogRow } from './row';

const MAX_PENDING = 100_000;

export interface Pending {
  row: LogRow;
  readonly microActions: number;
  /** A write that seemed to fail may still have been committed. */
  wasSent?: boolean;
  /** It was erased after it had been sent, so the store may hold its old form. */
  needsErasing?: boolean;
  /** Lets its call return. Absent once the call has returned without waiting for the write. */
  release: (() => void) | undefined;
}

/** The rows that wait for the store, oldest first. When it is full, a charge takes the place of a row that costs nothing. */
export class PendingRows {
  readonly #all = new Set<Pending>();
  readonly #free = new Set<Pending>();

  get size(): number {
    return this.#all.size;
  }

  get charges(): number {
    return this.#all.size - this.#free.size;
  }

  [Symbol.iterator](): Iterator<Pending> {
    return this.#all.values();
  }

  /** Returns the row that there was no room for, if any: this one, or the oldest free one. */
  add(pending: Pending): Pending | undefined {
    const isFree = pending.microActions === 0;
    let dropped: Pending | undefined;
    if (this.#all.size >= MAX_PENDING) {
      dropped = isFree ? undefined : this.#free.values().next().value;
      if (!dropped) return pending;
      this.delete(dropped);
    }
    this.#all.add(pending);
    if (isFree) this.#free.add(pending);
    return dropped;
  }

  /** Returns whether it was there. */
  delete(pending: Pending): boolean {
    this.#free.delete(pending);
    return this.#all.delete(pending);
  }

  oldest(count: number): Pending[] {
    const oldest: Pending[] = [];
    for (const pending of this.#all) if (oldest.push(pending) === count) break;
    return oldest;
  }
}
