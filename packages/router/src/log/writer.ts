import type { DecisionError } from '@decisions/protocol';
import { sleep, toMicro } from '@decisions/protocol/internal';
import { type Amount, chargeOf } from '../model/money';
import { erasedRow } from '../model/stored/erased-row';
import type { LogRow } from '../model/stored/row';
import type { LogEntry } from '../store/port';
import { isDisabled, storeError } from '../store/store-error';
import { applyCorrections, catchUpWithErasures, needsCorrecting } from './corrections';
import { skipLastTry, type Unfinished, unwatchExit, watchExit } from './exit-watch';
import { firstOf, hasCharge, type Pending, PendingRows, privateTexts } from './pending-rows';
import { RETRY_MS, WriteQueue, type WriteQueueParts } from './write-queue';

/** How long a flush goes on with no row written. A store needs a few seconds to find that its connections are dead. */
const FLUSH_MS = 7000;
const SET_ASIDE_FLUSH_MS = 1000;
const MAX_FAILED_CORRECTIONS = 3;

export interface WriterParts extends Pick<WriteQueueParts, 'store' | 'health' | 'report'> {
  /** Counts a charge that is waiting for the store, or with a sign of -1 stops counting it. */
  owe(org: string, charge: Amount, sign: 1 | -1): void;
  onCharged(entries: readonly LogEntry[], balances: ReadonlyMap<string, number>): void;
}

/** Keeps each row, with its charge, from the end of its call until the store has it. */
export class LogWriter {
  readonly #parts: WriterParts;
  readonly #rows = new PendingRows();
  readonly #queue: WriteQueue;
  /** Each is the rows that one flush still waits for. */
  readonly #flushes = new Map<Set<Pending>, () => void>();
  /** Rows that are set aside, and that a flush has already failed for. */
  readonly #excused = new WeakSet<Pending>();
  readonly #atExit: Unfinished = {
    tryOnceMore: () => void this.flush().catch(() => {}),
    // To the console, since a handler that is given it may need a later turn, and none will come.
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

  /** Erases the pending rows that match, and returns them as they were. It rejects if the store may still have one whole. */
  async erase(matches: (row: LogRow) => boolean): Promise<LogRow[]> {
    const found = [...this.#rows].filter(({ row }) => matches(row));
    const rows = found.map(({ row }) => row);
    for (const pending of found) {
      pending.row = erasedRow(pending.row);
      pending.needsErasing = pending.wasSent === true;
    }
    const left = await this.#hurry([...this.#rows].filter(({ needsErasing }) => needsErasing));
    if (left.some(({ isSetAside }) => !isSetAside)) throw this.#failure('The erasure is not finished, so run it again');
    return rows;
  }

  /** Resolves once the rows that are pending now are written, and rejects if that does not happen soon. */
  async flush(): Promise<void> {
    const left = await this.#hurry([...this.#rows].filter((pending) => !this.#excused.has(pending)));
    if (left.length === 0) return;
    // One row that the store will not take must not fail every later close.
    for (const pending of left) if (pending.isSetAside) this.#excused.add(pending);
    skipLastTry(this.#atExit);
    throw this.#failure(`${left.length} log rows and their charges are not written`);
  }

  #defer(pending: Pending): void {
    watchExit(this.#atExit);
    pending.isLate = true;
    if (!pending.release) return;
    pending.isOwed = true;
    this.#parts.owe(pending.row.org, chargeOf(pending.row), 1);
    pending.release();
    pending.release = undefined;
  }

  #written(batch: readonly Pending[], balances: ReadonlyMap<string, number>): void {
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
    const { store } = this.#parts;
    const checked = catchUpWithErasures(store, rows);
    await checked.catch(() => {});
    for (const pending of rows) {
      try {
        await applyCorrections(store, pending);
        // The labels did not wait for marks that could not be read, but the row is not done without them.
        await checked;
        this.#forget(pending);
      } catch (cause) {
        this.#retryCorrection(pending, cause);
      }
    }
  }

  #retryCorrection(pending: Pending, cause: unknown): void {
    pending.failedCorrections = (pending.failedCorrections ?? 0) + 1;
    // Writing a row again does no harm, so the usual retry serves.
    if (!isDisabled(cause) && pending.failedCorrections < MAX_FAILED_CORRECTIONS) this.#queue.retryLater([pending]);
    else {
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
    if (this.#rows.size === 0) unwatchExit(this.#atExit);
  }

  /** Retries without the usual pauses for as long as these rows keep being written. Returns those that are left. */
  async #hurry(rows: readonly Pending[]): Promise<Pending[]> {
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
    const cause = this.#parts.health.fault?.cause ?? 'It takes other rows, and not these.';
    return storeError(what, cause, privateTexts(firstOf(this.#rows, 1000)));
  }
}
