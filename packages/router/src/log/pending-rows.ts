import type { Json } from '@decisions/protocol';
import { withoutUndefined } from '@decisions/protocol/internal';
import { jsonSize, stateSize } from '../model/state-size';
import { erasedRow } from '../model/stored/erased-row';
import type { LogRow } from '../model/stored/row';

const MAX_PENDING = 100_000;
/** Once rows whose calls have returned hold this many characters, later ones lose their state. */
const MAX_CHARACTERS_WITH_STATES = 24_000_000;
/** Past this many, they keep only what the bill is made from, and the subject. */
const MAX_CHARACTERS = 48_000_000;
const MAX_BATCH_CHARACTERS = 8_000_000;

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
  /** What it counts for against the limit on size. */
  characters?: number;
  /** How many writes had succeeded when this row was last refused alone. */
  repliesAtRefusal?: number;
  /** The store takes other rows, and not this one. */
  isSetAside?: boolean;
  /** Its org's account was locked at the last write. */
  isLocked?: boolean;
}

/** The rows that wait for the store, oldest first. When it is full, a charge takes the place of a row that costs nothing. */
export class PendingRows {
  readonly #all = new Map<string, Pending>();
  readonly #free = new Set<Pending>();
  #characters = 0;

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
    this.#characters -= pending.characters ?? 0;
    pending.characters = 0;
    return this.#all.delete(pending.row.decisionId);
  }

  /** For a row that is to outlast its call. Returns what it had to lose, if anything. */
  fit(pending: Pending): 'state' | 'answers' | undefined {
    if (pending.characters !== undefined) return undefined;
    const { row } = pending;
    const sizeOf = (each: LogRow): number => jsonSize(each as unknown as Json);
    if (this.#characters + sizeOf(row) > MAX_CHARACTERS_WITH_STATES) pending.row = withoutState(row);
    const isBare = this.#characters + sizeOf(pending.row) > MAX_CHARACTERS && !row.erased;
    const { subject, cacheKey } = row;
    if (isBare) pending.row = withoutUndefined({ ...erasedRow(row), subject, cacheKey, erased: undefined });
    pending.characters = sizeOf(pending.row);
    this.#characters += pending.characters;
    if (isBare) return 'answers';
    return pending.row === row ? undefined : 'state';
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

/** With no state to show, the call is not queued for review either. */
function withoutState(row: LogRow): LogRow {
  if (!row.sample && row.state?.text === undefined) return row;
  const { sample, review, state, ...rest } = row;
  return state ? { ...rest, state: { size: state.size } } : rest;
}

/** The first rows, as many as one write should carry. */
export function nextBatch(rows: Iterable<Pending>, count: number): Pending[] {
  const batch: Pending[] = [];
  let characters = 0;
  for (const pending of rows) {
    characters += stateSize((pending.row.sample?.state ?? '') as Json);
    if (batch.push(pending) === count || characters > MAX_BATCH_CHARACTERS) break;
  }
  return batch;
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
