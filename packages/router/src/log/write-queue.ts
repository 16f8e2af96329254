// Gets rows into the store. Those whose calls are waiting go first, and the backlog is retried in the background.

import type { Report } from '../model/faults';
import type { Monitor } from '../store/health';
import type { DecisionStore, Locked } from '../store/port';
import { backgroundTimer, NoReply, startLazyTimer, withTimeLimit } from '../store/time-limit';
import { nextBatch, type Pending, privateTexts } from './pending-rows';

const MAX_BATCH = 1000;
/** The most that calls wait for one turn of writing. */
const WAIT_MS = 2000;
/** Writes are idempotent, so one that hangs can be abandoned and sent again. */
const ABANDON_MS = 15_000;
export const RETRY_MS = 500;
const SET_ASIDE_RETRY_MS = 10_000;
/** So many refusals in a row are an outage, and not a few bad rows. */
const MAX_REFUSALS = 16;

export interface WriteQueueParts {
  readonly store: DecisionStore;
  readonly health: Monitor;
  readonly report: Report;
  /** The call can no longer wait for this row. */
  onDeferred(pending: Pending): void;
  onWritten(batch: readonly Pending[], balances: ReadonlyMap<string, number | Locked>): void;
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

  constructor(parts: WriteQueueParts) {
    this.#parts = parts;
  }

  add(pending: Pending): void {
    if (this.#parts.health.isSlow) this.#defer([pending]);
    else {
      this.#awaited.add(pending);
      void this.#drain();
    }
  }

  delete(pending: Pending): void {
    for (const rows of [this.#awaited, this.#backlog, this.#setAside]) rows.delete(pending);
  }

  /** Retries every row without the usual pause. */
  retryNow(): void {
    clearTimeout(this.#setAsideRetry);
    this.#setAsideRetry = undefined;
    for (const pending of this.#setAside) this.#backlog.add(pending);
    this.#setAside.clear();
    this.#retryBacklog();
  }

  /** Puts rows at the back of those that wait for a retry, and lets their calls return. */
  #defer(rows: readonly Pending[]): void {
    for (const pending of rows) {
      this.delete(pending);
      (pending.isSetAside ? this.#setAside : this.#backlog).add(pending);
      this.#parts.onDeferred(pending);
    }
    if (this.#backlog.size > 0) this.#retry ??= backgroundTimer(RETRY_MS, () => this.#retryBacklog());
    if (this.#setAside.size > 0) this.#setAsideRetry ??= backgroundTimer(SET_ASIDE_RETRY_MS, () => this.retryNow());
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
      const cancel = startLazyTimer(WAIT_MS, () => this.#defer([...this.#awaited]));
      if (this.#awaited.size > 0) await this.#write(this.#awaited);
      if (this.#isRetryDue) this.#isRetryDue = this.#backlog.size > 0 && (await this.#write(this.#backlog));
      cancel();
    }
    this.#isDraining = false;
  }

  /** Writes the first of these rows. A batch that is refused is halved, in case a few rows are the cause. Returns whether all landed. */
  async #write(rows: Set<Pending>): Promise<boolean> {
    const { health, report } = this.#parts;
    const batch = nextBatch(rows, MAX_BATCH);
    // While an outage lasts, it is reported with each retry and not with each call.
    let isReported =
      batch.every(({ isSetAside }) => isSetAside) || (rows === this.#awaited && health.fault !== undefined);
    const parts = [batch];
    for (let refusals = 0; parts.length > 0 && refusals < MAX_REFUSALS; ) {
      const part = parts.shift() as Pending[];
      try {
        await this.#send(part);
        refusals = 0;
      } catch (cause) {
        refusals++;
        if (health.isSlow) this.#defer([...this.#awaited]);
        if (part.length > 1) parts.push(...halves(part));
        const wasSetAside = part.length === 1 && this.#setsAside(part[0] as Pending, cause);
        if (!isReported && !wasSetAside)
          report('The store did not take the log, which will be retried', cause, privateTexts(part));
        isReported = true;
      }
    }
    const left = batch.filter((pending) => this.#awaited.has(pending) || this.#backlog.has(pending));
    if (left.length > 0) this.#defer(left);
    return left.length === 0;
  }

  async #send(rows: readonly Pending[]): Promise<void> {
    const { store, health, report, onWritten } = this.#parts;
    for (const pending of rows) pending.wasSent = true;
    let writing: ReturnType<DecisionStore['record']> | undefined;
    let balances: ReadonlyMap<string, number | Locked>;
    try {
      balances = new Map(
        await health.watch(() => {
          writing = store.record(rows.map(({ row, microActions }) => ({ row, microActions })));
          return writing;
        }),
      );
    } catch (cause) {
      if (!(writing && cause instanceof NoReply)) throw cause;
      report('The store is slow to take the log, so calls no longer wait for it', cause);
      balances = new Map(await withTimeLimit(ABANDON_MS, writing));
    }
    for (const pending of rows) pending.isLocked = balances.get(pending.row.org) === 'locked';
    const written = rows.filter(({ isLocked }) => !isLocked);
    for (const pending of written) this.delete(pending);
    onWritten(written, balances);
  }

  /** A row is set aside when it is refused alone, both before and after the store has taken others. */
  #setsAside(pending: Pending, cause: unknown): boolean {
    const { health, report } = this.#parts;
    const { isSetAside, repliesAtRefusal = health.replies } = pending;
    pending.repliesAtRefusal = health.replies;
    if (isSetAside || repliesAtRefusal === health.replies) return false;
    pending.isSetAside = true;
    report(
      `The store takes other rows but not that of ${pending.row.decisionId}, which is set aside`,
      cause,
      privateTexts([pending]),
    );
    return true;
  }
}

/** Splits between orgs first, since a store can refuse all of one org's rows. */
function halves(rows: readonly Pending[]): Pending[][] {
  const orgs = [...new Set(rows.map(({ row }) => row.org))];
  const first = new Set(orgs.slice(0, orgs.length >> 1));
  const isFirst = ({ row }: Pending, index: number): boolean =>
    first.size > 0 ? first.has(row.org) : index < rows.length >> 1;
  return [rows.filter(isFirst), rows.filter((pending, index) => !isFirst(pending, index))];
}
