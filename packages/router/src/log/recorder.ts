import type { DecisionError, Json } from '@decisions/protocol';
import { sleep, toMicro } from '@decisions/protocol/internal';
import type { Admission } from '../ledger/admission';
import type { Ledger } from '../ledger/ledger';
import { hasErasedHereSince, wasCallErased } from '../store/erasures';
import { storeError } from '../store/outage';
import type { DecisionStore } from '../store/port';
import { startLazyTimer, withTimeLimit } from '../store/time-limit';
import type { Report } from '../telemetry/report';
import { erasedRow } from './erased-row';
import { skipLastTry, type Unfinished, unwatchExit, watchExit } from './last-try';
import { type Pending, PendingRows } from './pending-rows';
import type { LogRow } from './row';

const MAX_BATCH = 1000;
/** How long calls wait for a write before they answer without it. */
const WAIT_MS = 2000;
/** Writes are idempotent, so one that hangs can be abandoned and sent again. */
const ABANDON_MS = 15_000;
const RETRY_MS = 500;
/** How long a flush goes on with no row written. A store needs a few seconds to find that its connections are dead. */
const FLUSH_MS = 7000;

/** Writes each row with its charge. Rows that arrive during one write share the next transaction. */
export interface Recorder {
  /** Resolves once the row is written or, if the store is in trouble, queued and counted as owed. It never rejects. */
  record(row: LogRow, askedAtMs: number): Promise<void>;
  /** Erases rows that are pending. It waits for those that have been sent, and rejects if they are not put right soon. */
  erasePending(erase: (row: LogRow) => LogRow): Promise<void>;
  /** A row that is not written yet, with any labels that it has been given. */
  findPending(decisionId: string): LogRow | undefined;
  /** Amends that row once it is written. Returns false if it is no longer pending. */
  amendPending(decisionId: string, amend: (row: LogRow) => LogRow): boolean;
  /** Resolves once nothing is pending, and rejects if that does not happen soon. */
  flush(): Promise<void>;
}

interface RecorderParts {
  readonly store: DecisionStore;
  readonly ledger: Ledger;
  readonly admission: Admission;
  readonly report: Report;
}

export function createRecorder({ store, ledger, admission, report }: RecorderParts): Recorder {
  const queue = new PendingRows();
  let draining: Promise<void> | undefined;
  let retry: ReturnType<typeof setTimeout> | undefined;
  let trouble: { cause: unknown } | undefined;
  let batchSize = MAX_BATCH;

  const loggedTexts = (): (Json | undefined)[] =>
    queue
      .oldest(MAX_BATCH)
      .flatMap(({ row }) => [
        row.state?.text,
        row.sample?.state as Json,
        row.subject,
        ...Object.values(row.metadata ?? {}),
      ]);
  const unwritten = (): DecisionError =>
    storeError(`${queue.size} log rows and their charges are not written`, trouble?.cause, loggedTexts());

  const returnWithoutWrite = (pending: Pending): void => {
    if (!pending.release) return;
    ledger.owe(pending.row.org, pending.microActions);
    pending.release();
    pending.release = undefined;
  };
  const stall = (cause: unknown): void => {
    if (!trouble) for (const pending of queue) returnWithoutWrite(pending);
    trouble = { cause };
    report(`The store did not take the log, and ${queue.size} pending rows will be retried`, cause, loggedTexts());
  };

  const eraseSent = async (batch: readonly Pending[]): Promise<void> => {
    const stale = batch.filter(({ needsErasing }) => needsErasing);
    if (stale.length === 0) return;
    await withTimeLimit(ABANDON_MS, Promise.resolve(store.eraseLog?.(stale.map(({ row }) => row))));
    for (const pending of stale) pending.needsErasing = false;
  };

  /** Another client's erasure cannot find a row that is not written yet, so such a row looks for the erasure. */
  const catchUpWithErasures = async (batch: readonly Pending[]): Promise<void> => {
    for (const pending of batch) {
      const { row, askedAtMs, release } = pending;
      if (row.erased || (release && !row.shadowOf && !hasErasedHereSince(askedAtMs))) continue;
      if (!(await withTimeLimit(WAIT_MS, wasCallErased(store.cache, row, askedAtMs)))) continue;
      pending.row = erasedRow(row);
      pending.needsErasing = true;
    }
  };

  const amendSent = async (batch: readonly Pending[]): Promise<void> => {
    for (const pending of batch) {
      for (const amend of pending.amendments ?? []) {
        await withTimeLimit(ABANDON_MS, Promise.resolve(store.amendLog?.(pending.row, amend)));
        pending.amendments = pending.amendments?.slice(1);
      }
    }
  };

  const write = async (batch: readonly Pending[]): Promise<void> => {
    const entries = batch.map(({ row, microActions }) => ({ row, microActions }));
    for (const pending of batch) pending.wasSent = true;
    const written = withTimeLimit(ABANDON_MS, Promise.resolve(store.record(entries)));
    admission.charged(entries, await written.finally(startLazyTimer(WAIT_MS, () => stall('it is slow.'))));
    await catchUpWithErasures(batch).catch((error) => report('Late rows could not be checked for erasure', error));
    while (batch.some(({ needsErasing, amendments }) => needsErasing || amendments?.length)) {
      await amendSent(batch);
      await eraseSent(batch);
    }
    for (const pending of batch) {
      queue.delete(pending);
      if (pending.release) pending.release();
      else ledger.owe(pending.row.org, -pending.microActions);
    }
    batchSize = Math.min(batchSize * 4, MAX_BATCH);
    trouble = undefined;
  };

  const drain = async (): Promise<void> => {
    let batch: Pending[] = [];
    try {
      for (batch = queue.oldest(batchSize); batch.length > 0; batch = queue.oldest(batchSize)) await write(batch);
      unwatchExit(atExit);
    } catch (error) {
      stall(error);
      admission.writeFailed(error);
      // In case one row is the cause: narrow down to it, and let the others go first.
      if (batch.length === 1 && queue.delete(batch[0] as Pending)) queue.add(batch[0] as Pending);
      batchSize = Math.ceil(batch.length / 4);
      retry = setTimeout(startDraining, RETRY_MS);
      retry.unref?.();
      watchExit(atExit);
    }
    draining = undefined;
  };

  const startDraining = (): void => {
    clearTimeout(retry);
    retry = undefined;
    if (queue.size > 0) draining ??= drain();
  };

  /** Writes without the usual pauses until `countLeft` is 0. Returns false if it stops falling. */
  const hurry = async (countLeft: () => number): Promise<boolean> => {
    let giveUpMs = performance.now() + FLUSH_MS;
    for (let left = countLeft(); left > 0; left = countLeft()) {
      if (performance.now() >= giveUpMs) return false;
      startDraining();
      await withTimeLimit(RETRY_MS, draining ?? Promise.resolve()).catch(() => {});
      if (countLeft() < left) giveUpMs = performance.now() + FLUSH_MS;
      else if (!draining) await sleep(RETRY_MS);
    }
    return true;
  };

  const flush = async (): Promise<void> => {
    if (await hurry(() => queue.size)) return;
    skipLastTry(atExit);
    throw unwritten();
  };

  const atExit: Unfinished = {
    tryOnceMore: () => void flush().catch(() => {}),
    // To the console, since a handler that is given it may need a later turn, and none will come.
    sayWhatIsLost: () =>
      console.error(
        `Decisions: the process is ending, and ${queue.size} log rows are lost, ${queue.charges} of them with a charge. ` +
          storeError('The store failed', trouble?.cause, loggedTexts()).message,
      ),
  };

  return {
    record: (row, askedAtMs) =>
      new Promise((release) => {
        const pending = { row, microActions: toMicro(row.actions), askedAtMs, release };
        const dropped = queue.add(pending);
        if (dropped) {
          // A lost charge stays owed for good, so it still counts against the org's credit.
          returnWithoutWrite(dropped);
          const what = dropped.microActions > 0 ? 'row and charge' : 'row';
          report(`The ${what} of ${dropped.row.decisionId} could not be kept`, `${queue.size} others are pending.`);
        }
        if (trouble) returnWithoutWrite(pending);
        if (trouble) watchExit(atExit);
        if (!retry) startDraining();
      }),

    async erasePending(erase) {
      for (const pending of queue) {
        const row = erase(pending.row);
        pending.needsErasing ||= pending.wasSent && row !== pending.row;
        pending.row = row;
      }
      const stale = [...queue].filter(({ needsErasing }) => needsErasing);
      if (await hurry(() => stale.filter(({ needsErasing }) => needsErasing).length)) return;
      throw storeError('The erasure is not finished, so run it again', trouble?.cause);
    },

    findPending(decisionId) {
      const pending = queue.find(decisionId);
      return pending && (pending.amendments ?? []).reduce((row, amend) => amend(row), pending.row);
    },
    amendPending: (decisionId, amend) => queue.amend(decisionId, amend),
    flush,
  };
}
