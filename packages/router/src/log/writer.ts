import type { DecisionError } from '@decisions/protocol';
import { sleep, toMicro } from '@decisions/protocol/internal';
import { type Amount, chargeOf } from '../model/money';
import { erasedRow } from '../model/stored/erased-row';
import type { LogRow } from '../model/stored/row';
import type { Locked, LogEntry } from '../store/port';
import { accountLocked, storeError } from '../store/store-error';
import { correct, needsCorrecting } from './corrections';
import { skipLastTry, type Unfinished, unwatchExit, watchExit } from './exit-watch';
import { hasCharge, nextBatch, type Pending, PendingRows, privateTexts } from './pending-rows';
import { RETRY_MS, WriteQueue, type WriteQueueParts } from './write-queue';

/** How long a flush goes on with no row written. A store needs a few seconds to find that its connections are dead. */
const FLUSH_MS = 7000;
const SET_ASIDE_FLUSH_MS = 1000;

export interface WriterParts extends Pick<WriteQueueParts, 'store' | 'health' | 'report'> {
  /** Counts a charge that is waiting for the store, or with a sign of -1 stops counting it. */
  owe(org: string, charge: Amount, sign: 1 | -1): void;
  onCharged(entries: readonly LogEntry[], balances: ReadonlyMap<string, number | Locked>): void;
}

/** Keeps each row, with its charge, from the end of its call until the store has it. */
export class LogWriter {
  readonly #parts: WriterParts;
  readonly #rows = new PendingRows();
  readonly #queue: WriteQueue;
  /** Each is the rows that one flush still waits for. */
  readonly #flushes = new Map<Set<Pending>, () => void>();
  /** Rows that are set aside, and that a flush has already failed for. */
  readonly #failedAFlush = new WeakSet<Pending>();
  /** What rows have been reported to lose in this outage. */
  readonly #toldOf = new Set<string>();
  readonly #atExit: Unfinished = {
    tryOnceMore: () => void this.flush().catch(() => {}),
    // Not to `onError`, which may be asynchronous: nothing runs after this.
    sayWhatIsLost: () =>
      console.error(
        `Decisions: the process is ending, and ${this.#rows.size} log rows are lost, ${this.#rows.charges} of them with a charge. ` +
          this.#failure('The store failed').message,
      ),
  };

  constructor(parts: WriterParts) {
    this.#parts = parts;
    this.#queue = new WriteQueue({
      ...parts,
      onDeferred: (pending) => this.#defer(pending),
      onWritten: (batch, balances) => this.#written(batch, balances),
    });
  }

  /**
   * Resolves once the row is written or, if the store is in trouble, queued and counted as owed. It never rejects.
   * `isLate` says that the caller had its answer before this, and may have been erased since.
   */
  write(row: LogRow, askedAtMs: number, isLate: boolean): Promise<void> {
    return new Promise((release) => {
      const pending = { row, microActions: toMicro(row.actions), askedAtMs, isLate, release };
      const dropped = this.#rows.add(pending);
      if (dropped !== pending) this.#queue.add(pending);
      if (!dropped) return;
      // A lost charge stays owed for good, so it still counts against the org's credit.
      this.#defer(dropped);
      this.#queue.delete(dropped);
      this.#forget(dropped);
      const what = hasCharge(dropped) ? 'row and charge' : 'row';
      this.#parts.report(
        `The ${what} of ${dropped.row.decisionId} could not be kept`,
        `${this.#rows.size} others are pending.`,
      );
    });
  }

  /** A row that is not written yet, with any labels that it has been given. */
  find(decisionId: string): LogRow | undefined {
    const pending = this.#rows.find(decisionId);
    return pending && (pending.amendments ?? []).reduce((row, amend) => amend(row), pending.row);
  }

  /** Amends a row once it is written. Returns false if it is no longer pending. */
  amend(decisionId: string, amend: (row: LogRow) => LogRow): boolean {
    return this.#rows.amend(decisionId, amend);
  }

  /** Erases the pending rows that match, and returns them as they were. */
  erase(matches: (row: LogRow) => boolean): LogRow[] {
    const found = [...this.#rows].filter(({ row }) => matches(row));
    const rows = found.map(({ row }) => row);
    for (const pending of found) {
      pending.row = erasedRow(pending.row);
      pending.needsErasing = pending.wasSent === true;
    }
    return rows;
  }

  /** Rejects if the store may still have an erased row whole. */
  async flushErasures(): Promise<void> {
    const left = await this.#waitFor([...this.#rows].filter(({ needsErasing }) => needsErasing));
    if (left.some(({ isSetAside }) => !isSetAside)) throw this.#failure('The erasure is not finished, so run it again');
  }

  /** Resolves once the rows that are pending now are written, and rejects if that does not happen soon. */
  async flush(): Promise<void> {
    const left = await this.#waitFor([...this.#rows].filter((pending) => !this.#failedAFlush.has(pending)));
    if (left.length === 0) return;
    // One row that the store will not take must not fail every later close.
    for (const pending of left) if (pending.isSetAside) this.#failedAFlush.add(pending);
    skipLastTry(this.#atExit);
    throw this.#failure(`${left.length} log rows and their charges are not written`);
  }

  #defer(pending: Pending): void {
    watchExit(this.#atExit);
    pending.isLate = true;
    const lost = this.#rows.fit(pending);
    if (lost && !this.#toldOf.has(lost)) {
      this.#toldOf.add(lost);
      this.#parts.report(
        `Too much is waiting for the store, so new rows lose their ${lost}`,
        'Their charges are kept.',
      );
    }
    if (!pending.release) return;
    pending.isOwed = true;
    this.#parts.owe(pending.row.org, chargeOf(pending.row), 1);
    pending.release();
    pending.release = undefined;
  }

  #written(batch: readonly Pending[], balances: ReadonlyMap<string, number | Locked>): void {
    const { owe, onCharged } = this.#parts;
    onCharged(batch, balances);
    const uncorrected: Pending[] = [];
    for (const pending of batch) {
      if (pending.isOwed) owe(pending.row.org, chargeOf(pending.row), -1);
      pending.isOwed = pending.isSetAside = false;
      pending.release?.();
      pending.release = undefined;
      if (needsCorrecting(pending)) uncorrected.push(pending);
      else this.#forget(pending);
    }
    if (uncorrected.length > 0) void this.#correct(uncorrected);
  }

  async #correct(rows: readonly Pending[]): Promise<void> {
    for (const [pending, cause] of await correct(this.#parts.store, rows, (done) => this.#forget(done))) {
      const lost = pending.amendments?.length ? 'its label is not' : 'an erasure may have missed it';
      this.#parts.report(
        `The row of ${pending.row.decisionId} is written, but ${lost}`,
        cause,
        privateTexts([pending]),
      );
      this.#forget(pending);
    }
  }

  #forget(pending: Pending): void {
    this.#rows.delete(pending);
    for (const [left, wake] of this.#flushes) if (left.delete(pending) && left.size === 0) wake();
    if (this.#rows.size > 0) return;
    unwatchExit(this.#atExit);
    this.#toldOf.clear();
  }

  /** Retries without the usual pauses for as long as these rows keep being written. Returns those that are left. */
  async #waitFor(rows: readonly Pending[]): Promise<Pending[]> {
    const left = new Set(rows);
    if (left.size === 0) return [];
    const done = new AbortController();
    this.#flushes.set(left, () => done.abort());
    const patienceMs = (): number => ([...left].every(({ isSetAside }) => isSetAside) ? SET_ASIDE_FLUSH_MS : FLUSH_MS);
    for (let idleMs = 0; left.size > 0 && idleMs < patienceMs(); ) {
      const before = left.size;
      this.#queue.retryNow();
      await sleep(RETRY_MS, done.signal);
      idleMs = left.size < before ? 0 : idleMs + RETRY_MS;
    }
    this.#flushes.delete(left);
    return [...left];
  }

  #failure(what: string): DecisionError {
    const locked = [...this.#rows].find(({ isLocked }) => isLocked);
    const refusal = locked ? accountLocked(locked.row.org) : 'It takes other rows, and not these.';
    const cause = this.#parts.health.fault?.cause ?? refusal;
    return storeError(what, cause, privateTexts(nextBatch(this.#rows, 1000)));
  }
}
