// Gets rows into the store. Those whose calls are waiting go first, and the backlog is retried in the background.

import type { Report } from '../model/faults';
import type { Monitor } from '../store/health';
import type { DecisionStore } from '../store/port';
import { backgroundTimer, withTimeLimit } from '../store/time-limit';
import { firstOf, type Pending, privateTexts } from './pending-rows';

const MAX_BATCH = 1000;
/** Writes are idempotent, so one that hangs can be abandoned and sent again. */
const ABANDON_MS = 15_000;
export const RETRY_MS = 500;
const SET_ASIDE_RETRY_MS = 10_000;

export interface WriteQueueParts {
  readonly store: DecisionStore;
  readonly health: Monitor;
  readonly report: Report;
  /** The call can no longer wait for this row. */
  onDeferred(pending: Pending): void;
  onWritten(batch: readonly Pending[], balances: ReadonlyMap<string, number>): void;
}

/** One write is under way at a time, and rows that arrive meanwhile share the next. */
export class WriteQueue {
  readonly #parts: WriteQueueParts;
  readonly #awaited = new Set<Pending>();
  readonly #backlog = new Set<Pending>();
  readonly #setAside = new Set<Pending>();
  #isDraining = false;
  #isRetryDue = false;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #setAsideRetry: ReturnType<typeof setTimeout> | undefined;
  #retrySize = MAX_BATCH;
  #successes = 0;

  constructor(parts: WriteQueueParts) {
    this.#parts = parts;
  }

  add(pending: Pending): void {
    if (this.#parts.health.isHanging) this.retryLater([pending]);
    else {
      this.#awaited.add(pending);
      void this.#drain();
    }
  }

  delete(pending: Pending): void {
    for (const rows of [this.#awaited, this.#backlog, this.#setAside]) rows.delete(pending);
  }

  retryLater(rows: Iterable<Pending>): void {
    for (const pending of rows) {
      this.#awaited.delete(pending);
      this.#backlog.add(pending);
      this.#parts.onDeferred(pending);
    }
    this.#retry ??= backgroundTimer(RETRY_MS, () => this.#retryBacklog());
  }

  /** Retries every row without the usual pause. */
  retryNow(): void {
    clearTimeout(this.#setAsideRetry);
    this.#setAsideRetry = undefined;
    for (const pending of this.#setAside) this.#backlog.add(pending);
    this.#setAside.clear();
    this.#retryBacklog();
  }

  #retryBacklog(): void {
    clearTimeout(this.#retry);
    this.#retry = undefined;
    this.#isRetryDue = true;
    void this.#drain();
  }

  async #drain(): Promise<void> {
    if (this.#isDraining) return;
    this.#isDraining = true;
    while (this.#awaited.size > 0 || this.#isRetryDue) {
      if (this.#awaited.size > 0) await this.#writeAwaited(firstOf(this.#awaited, MAX_BATCH));
      this.#isRetryDue &&= this.#backlog.size > 0;
      if (this.#isRetryDue) await this.#writeBacklog(firstOf(this.#backlog, this.#retrySize));
    }
    this.#isDraining = false;
  }

  async #writeAwaited(batch: readonly Pending[]): Promise<void> {
    const wasWell = !this.#parts.health.fault;
    if (await this.#write(batch)) return;
    if (wasWell) await this.#writeHalves(batch);
    this.retryLater(batch.filter((pending) => this.#awaited.has(pending)));
  }

  /** One row may be why a batch was refused. This finds it while the others' calls still wait, and stops in an outage. */
  async #writeHalves(batch: readonly Pending[]): Promise<void> {
    if (batch.length === 1 || this.#parts.health.isHanging) return;
    const [first, second] = [batch.slice(0, batch.length >> 1), batch.slice(batch.length >> 1)];
    const [tookFirst, tookSecond] = [await this.#write(first), await this.#write(second)];
    if (tookFirst !== tookSecond) await this.#writeHalves(tookFirst ? second : first);
  }

  /** Each failure makes the next batch smaller, in case one row is the cause. */
  async #writeBacklog(batch: readonly Pending[]): Promise<void> {
    if (await this.#write(batch)) {
      this.#retrySize = Math.min(this.#retrySize * 4, MAX_BATCH);
      return;
    }
    this.#retrySize = Math.ceil(batch.length / 4);
    const [only] = batch;
    if (only && batch.length === 1 && this.#backlog.delete(only)) {
      (only.isSetAside ? this.#setAside : this.#backlog).add(only);
      if (only.isSetAside) this.#setAsideRetry ??= backgroundTimer(SET_ASIDE_RETRY_MS, () => this.retryNow());
    }
    this.#isRetryDue = false;
    this.retryLater([]);
  }

  async #write(batch: readonly Pending[]): Promise<boolean> {
    const { store, health, onWritten } = this.#parts;
    const entries = batch.map(({ row, microActions }) => ({ row, microActions }));
    for (const pending of batch) pending.wasSent = true;
    // In an outage, the retries of the backlog report often enough.
    const isNews = !health.fault || this.#backlog.has(batch[0] as Pending);
    const writing = (async () => store.record(entries))();
    let balances: ReadonlyMap<string, number>;
    try {
      balances = await health.watch(() => writing).catch((cause: unknown) => this.#outlast(writing, cause));
    } catch (cause) {
      this.#noteFailure(batch, cause, isNews);
      return false;
    }
    this.#successes++;
    for (const pending of batch) this.delete(pending);
    onWritten(batch, balances);
    return true;
  }

  /** A slow write goes on, but the calls stop waiting for it. */
  #outlast<Result>(writing: Promise<Result>, cause: unknown): Promise<Result> {
    if (!this.#parts.health.isHanging) throw cause;
    this.retryLater([...this.#awaited]);
    this.#parts.report('The store is slow to take the log, so calls no longer wait for it', cause);
    return withTimeLimit(ABANDON_MS, writing);
  }

  #noteFailure(batch: readonly Pending[], cause: unknown, isNews: boolean): void {
    if (batch.every(({ isSetAside }) => isSetAside)) return;
    const count = this.#awaited.size + this.#backlog.size;
    let what = `The store did not take the log, and ${count} pending rows will be retried`;
    const [only] = batch;
    if (only && batch.length === 1) {
      only.isSetAside = this.#successes > (only.successesAtFailure ?? this.#successes);
      only.successesAtFailure = this.#successes;
      if (only.isSetAside)
        what = `The store takes other rows but not that of ${only.row.decisionId}, which is set aside`;
    }
    if (isNews) this.#parts.report(what, cause, privateTexts(batch));
  }
}
