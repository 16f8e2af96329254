import { DecisionError } from './error';
import { tallyQueueWait } from './queue-wait';

export interface Deadline {
  readonly provider: string;
  readonly timeoutMs: number;
  readonly signal?: AbortSignal | undefined;
}

const LIMIT_MS = Symbol('limitMs');

type LimitedSignal = AbortSignal & { [LIMIT_MS]?: number };

/**
 * Ends with `decision_timeout` after `timeoutMs`, or with the signal's own reason when it aborts. The work is told to
 * stop, but is not waited for: it may ignore its signal.
 */
export function withDeadline<Result>(
  { provider, timeoutMs, signal }: Deadline,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  // Inside a deadline that ends sooner, as an adapter is inside the router's, a second one would only cost time.
  if (signal && ((signal as LimitedSignal)[LIMIT_MS] ?? Number.POSITIVE_INFINITY) <= timeoutMs) return work(signal);
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const controller = new AbortController();
    (controller.signal as LimitedSignal)[LIMIT_MS] = timeoutMs;
    tallyQueueWait(controller.signal, signal);
    const stop = (reason: unknown): void => {
      release();
      reject(reason);
      controller.abort(reason);
    };
    const timer = setTimeout(() => {
      const message = `${provider} did not answer within ${timeoutMs} ms.`;
      stop(new DecisionError('decision_timeout', message, { provider, reason: 'timeout' }));
    }, timeoutMs);
    const unlisten = signal && onAbort(signal, stop);
    const release = (): void => {
      clearTimeout(timer);
      unlisten?.();
    };
    const run = async (): Promise<void> => {
      try {
        resolve(await work(controller.signal));
      } catch (error) {
        reject(error);
      }
      release();
    };
    void run();
  });
}

/** Waits for `work`, or throws the signal's reason as soon as it aborts. The work itself carries on. */
export function untilAborted<Result>(work: Promise<Result>, signal: AbortSignal | undefined): Promise<Result> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    if (signal.aborted) reject(signal.reason);
    work.then(resolve, reject).finally(onAbort(signal, reject));
  });
}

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
