import { sleep, toMicro } from '@decisions/protocol/internal';
import type { Admission } from '../ledger/admission';
import { storeError } from '../store/outage';
import type { DecisionStore, LogEntry } from '../store/port';
import { startLazyTimer, withTimeLimit } from '../store/time-limit';
import type { Report } from '../telemetry/report';
import type { LogRow } from './row';

const MAX_PENDING = 100_000;
const MAX_BATCH = 500;
/** How long calls wait for a write before they answer without it. */
const WAIT_MS = 2000;
/** Writes are idempotent, so one that hangs can be abandoned and sent again. */
const ABANDON_MS = 15_000;
const RETRY_MS = 500;
const FLUSH_MS = 5000;

/** Writes each row with its charge. Rows that arrive during one write share the next transaction. */
export interface Recorder {
  /** Resolves once the row is written or, if the store is in trouble, queued. It never rejects. */
  record(row: LogRow): Promise<void>;
  /** Resolves once nothing is pending, and rejects if that does not happen soon. */
  flush(): Promise<void>;
}

interface Pending extends LogEntry {
  readonly release: () => void;
  /** Its call has answered without waiting for it. */
  deferred?: true;
}

export function createRecorder(store: DecisionStore, admission: Admission, report: Report): Recorder {
  const queue: Pending[] = [];
  let draining: Promise<void> | undefined;
  let retry: ReturnType<typeof setTimeout> | undefined;
  let trouble: { cause: unknown } | undefined;
  let batchSize = MAX_BATCH;

  const defer = (pending: Pending): void => {
    if (pending.deferred) return;
    pending.deferred = true;
    admission.owe(pending.row.org, pending.microActions);
    pending.release();
  };
  const loggedTexts = (): (string | undefined)[] => queue.slice(0, MAX_BATCH).map(({ row }) => row.state?.text);
  const stall = (cause: unknown): void => {
    if (!trouble) queue.forEach(defer);
    trouble = { cause };
    report(`The store did not take the log, and ${queue.length} pending rows will be retried`, cause, loggedTexts());
  };

  const writeBatch = async (): Promise<void> => {
    const batch = queue.slice(0, batchSize);
    const write = Promise.resolve(store.record(batch.map(({ row, microActions }) => ({ row, microActions }))));
    const written = withTimeLimit(ABANDON_MS, write);
    const balances = await written.finally(startLazyTimer(WAIT_MS, () => stall('it is slow.')));
    admission.charged(batch, balances);
    queue.splice(0, batch.length);
    for (const { row, microActions, deferred, release } of batch) {
      if (deferred) admission.owe(row.org, -microActions);
      release();
    }
    batchSize = Math.min(batchSize * 4, MAX_BATCH);
    trouble = undefined;
  };

  const drain = async (): Promise<void> => {
    try {
      do await writeBatch();
      while (queue.length > 0);
    } catch (error) {
      stall(error);
      // In case one row is the cause: narrow down to it, and let the others go first.
      if (batchSize === 1) queue.push(queue.shift() as Pending);
      batchSize = Math.ceil(Math.min(batchSize, queue.length) / 4);
      retry = setTimeout(start, RETRY_MS);
      retry.unref?.();
    }
    draining = undefined;
  };

  const start = (): void => {
    clearTimeout(retry);
    retry = undefined;
    if (queue.length > 0) draining ??= drain();
  };

  return {
    record: (row) =>
      new Promise((release) => {
        if (queue.length >= MAX_PENDING) {
          report(`The row and charge of ${row.decisionId} are lost`, `${MAX_PENDING} others are already pending.`);
          return release();
        }
        const pending = { row, microActions: toMicro(row.actions), release };
        queue.push(pending);
        if (trouble) defer(pending);
        if (!retry) start();
      }),

    async flush() {
      let pending = queue.length;
      let deadline = performance.now() + FLUSH_MS;
      while (queue.length > 0 && performance.now() < deadline) {
        start();
        await withTimeLimit(FLUSH_MS, draining ?? Promise.resolve()).catch(() => {});
        if (queue.length < pending) deadline = performance.now() + FLUSH_MS;
        pending = queue.length;
        if (pending > 0) await sleep(RETRY_MS);
      }
      if (queue.length > 0)
        throw storeError(`${queue.length} log rows and their charges are not written`, trouble?.cause, loggedTexts());
    },
  };
}
