import { onAbort } from '@decisions/protocol/internal';

/** One piece of work with several waiters. It is aborted only when the last of them has gone. */
export interface Flight<Result> {
  isOpen(): boolean;
  join(signal: AbortSignal): Promise<Result>;
}

/** Newcomers may join for `openMs`. Otherwise a stream of them could keep a hung request alive for ever. */
export function startFlight<Result>(work: (signal: AbortSignal) => Promise<Result>, openMs: number): Flight<Result> {
  const controller = new AbortController();
  let closesAtMs = performance.now() + openMs;
  let waiters = 0;
  const result = work(controller.signal);
  result.catch(() => {
    closesAtMs = 0;
  });
  return {
    isOpen: () => performance.now() < closesAtMs && waiters > 0,
    join(signal) {
      waiters++;
      const unlisten = onAbort(signal, (reason) => {
        if (--waiters === 0) controller.abort(reason);
      });
      return result.finally(unlisten);
    },
  };
}
