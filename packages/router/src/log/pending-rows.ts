import type { Json } from '@decisions/protocol';
import type { LogRow } from '../model/stored/row';

const MAX_PENDING = 100_000;

/** A row that the writer has not finished with. */
export interface Pending {
  row: LogRow;
  readonly microActions: number;
  readonly askedAtMs: number;
  /** Lets its call return. Absent once the call has returned. */
  release: (() => void) | undefined;
  /** Its call returned before the charge was written, and the ledger counts the charge meanwhile. */
  isOwed?: boolean;
  /** An erasure elsewhere may have missed it. */
  isLate?: boolean;
  /** A write that seemed to fail may still have been committed. */
  wasSent?: boolean;
  /** It was erased after it had been sent, so the store may hold its old form. */
  needsErasing?: boolean;
  /** Labels given while it waited. They are applied in the store, in order, once it is written. */
  amendments?: ((row: LogRow) => LogRow)[];
  failedCorrections?: number;
  /** How many writes had succeeded when this row last failed alone. */
  successesAtFailure?: number;
  /** The store takes other rows, and not this one. */
  isSetAside?: boolean;
}

/** The rows that wait for the store, oldest first. When it is full, a charge takes the place of a row that costs nothing. */
export class PendingRows {
  readonly #all = new Map<string, Pending>();
  readonly #free = new Set<Pending>();

  get size(): number {
    return this.#all.size;
  }

  get charges(): number {
    return [...this].filter(hasCharge).length;
  }

  [Symbol.iterator](): Iterator<Pending> {
    return this.#all.values();
  }

  /** Returns the row that there was no room for, if any: this one, or the oldest free one. */
  add(pending: Pending): Pending | undefined {
    const isFree = !hasCharge(pending) && !pending.amendments;
    let dropped: Pending | undefined;
    if (this.#all.size >= MAX_PENDING) {
      dropped = isFree ? undefined : this.#free.values().next().value;
      if (!dropped) return pending;
      this.delete(dropped);
    }
    this.#all.set(pending.row.decisionId, pending);
    if (isFree) this.#free.add(pending);
    return dropped;
  }

  /** Returns whether it was there. */
  delete(pending: Pending): boolean {
    this.#free.delete(pending);
    return this.#all.delete(pending.row.decisionId);
  }

  find(decisionId: string): Pending | undefined {
    return this.#all.get(decisionId);
  }

  /** A labelled row is never dropped to make room. Returns false if the row is not here. */
  amend(decisionId: string, amendment: (row: LogRow) => LogRow): boolean {
    const pending = this.#all.get(decisionId);
    if (!pending) return false;
    pending.amendments = [...(pending.amendments ?? []), amendment];
    this.#free.delete(pending);
    return true;
  }
}

export function hasCharge({ row }: Pending): boolean {
  return Boolean(row.actions || row.costUsd || row.estimatedUsd);
}

export function firstOf<Item>(items: Iterable<Item>, count: number): Item[] {
  const first: Item[] = [];
  for (const item of items) if (first.push(item) === count) break;
  return first;
}

/** What a store's error could repeat of these rows, and a report must not. */
export function privateTexts(rows: readonly Pending[]): (Json | undefined)[] {
  return rows.flatMap(({ row }) => [
    row.state?.text,
    row.sample?.state as Json,
    row.subject,
    ...Object.values(row.metadata ?? {}),
  ]);
}
