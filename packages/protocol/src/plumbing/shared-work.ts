import { onAbort, untilAborted } from './abort';

interface Running<Result> {
  readonly result: Promise<Result>;
  readonly controller: AbortController;
  readonly joinableUntilMs: number;
  waiters: number;
}

export interface JoinOptions {
  /** Ends this caller's wait. The work is aborted once every caller has left. */
  readonly signal?: AbortSignal | undefined;
  /** If this caller starts the work, how long others may join it. Default: until it ends. */
  readonly joinableMs?: number | undefined;
}

/** Lets callers who want the same thing at the same time share one piece of work. Nothing is kept once it ends. */
export class SharedWork<Key, Result> {
  readonly #running = new Map<Key, Running<Result>>();

  /** Waits for the work that is running under `key`, or else for the work that `start` begins. */
  join(
    key: Key,
    start: (work: { readonly signal: AbortSignal }) => Promise<Result>,
    { signal, joinableMs = Number.POSITIVE_INFINITY }: JoinOptions = {},
  ): Promise<Result> {
    if (signal?.aborted) return Promise.reject(signal.reason);
    let running = this.#running.get(key);
    if (!running || running.controller.signal.aborted || performance.now() >= running.joinableUntilMs) {
      const controller = new AbortController();
      const forget = (): void => void (this.#running.get(key) === running && this.#running.delete(key));
      running = { result: start(controller), controller, joinableUntilMs: performance.now() + joinableMs, waiters: 0 };
      running.result.then(forget, forget);
      this.#running.set(key, running);
    }
    return waitFor(running, signal);
  }

  /** Makes the next caller start afresh, for when what is running may be out of date. */
  forget(key: Key): void {
    this.#running.delete(key);
  }
}

function waitFor<Result>(running: Running<Result>, signal: AbortSignal | undefined): Promise<Result> {
  running.waiters++;
  if (!signal) return running.result;
  const unlisten = onAbort(signal, (reason) => {
    if (--running.waiters === 0) running.controller.abort(reason);
  });
  return untilAborted(running.result, signal).finally(unlisten);
}
