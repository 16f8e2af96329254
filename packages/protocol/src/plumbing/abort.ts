type AbortListener = (reason: unknown) => void;

// Many calls often share one signal, and Node warns of a leak past ten listeners. So each signal gets one.
const listenersBySignal = new WeakMap<AbortSignal, Set<AbortListener>>();

/** Calls `listener` when `signal` aborts. Returns the function that stops listening. */
export function onAbort(signal: AbortSignal, listener: AbortListener): () => void {
  const listeners = listenersBySignal.get(signal) ?? new Set();
  if (listeners.size === 0) {
    listenersBySignal.set(signal, listeners);
    signal.addEventListener('abort', notify);
  }
  listeners.add(listener);
  return () => {
    listeners.delete(listener);
    if (listeners.size === 0) signal.removeEventListener('abort', notify);
  };
}

function notify({ target }: Event): void {
  const signal = target as AbortSignal;
  for (const listener of listenersBySignal.get(signal) ?? []) listener(signal.reason);
}

/** Waits for `work`, or throws the signal's reason as soon as it aborts. The work itself carries on. */
export function untilAborted<Result>(work: Promise<Result>, signal: AbortSignal | undefined): Promise<Result> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    if (signal.aborted) reject(signal.reason);
    work.then(resolve, reject).finally(onAbort(signal, reject));
  });
}

/** Waits for work that never fails, but no longer than until the signal aborts. */
export function waitUnlessAborted(work: Promise<void>, signal: AbortSignal | undefined): Promise<void> {
  return signal ? untilAborted(work, signal).catch(() => {}) : work;
}

/** Returns early if the signal aborts, and then leaves no timer behind. */
export function sleep(delayMs: number, signal?: AbortSignal): Promise<void> {
  let timer: ReturnType<typeof setTimeout>;
  const elapsed = new Promise<void>((resolve) => {
    timer = setTimeout(resolve, Math.max(delayMs, 0));
  });
  return waitUnlessAborted(elapsed, signal).finally(() => clearTimeout(timer));
}
