import { onAbort } from './abort';
import { DecisionError } from './error';
import { hasWaitedForStartUp, isQueued, queueWaitMs, tallyQueueWait } from './queue-wait';
import { startRunningTimer } from './running-timer';

export interface Deadline {
  readonly provider: string;
  readonly timeoutMs: number;
  readonly signal?: AbortSignal | undefined;
  /** The work is somebody else's, and cannot be trusted to stop when its signal aborts. */
  readonly mayIgnoreSignal?: boolean;
  /**
   * While this holds, time spent in our own queue is given back, up to twice `timeoutMs`. Otherwise, under overload, each
   * request would leave the queue with too little time left, and none would be answered.
   */
  readonly isProviderAnswering?: () => boolean;
}

/** Its class tells a deadline's abort from a caller's, whose reason can be anything. */
export class DeadlinePassed extends DecisionError {
  constructor({ provider, timeoutMs }: Deadline) {
    super('decision_timeout', `${provider} did not answer within ${timeoutMs} ms.`, { provider, reason: 'timeout' });
  }
}

const LIMIT_MS = Symbol('limitMs');

type LimitedSignal = AbortSignal & { [LIMIT_MS]?: number };

/**
 * Ends with `decision_timeout` after `timeoutMs`, or with the signal's own reason when it aborts. The work is told to
 * stop, but is not waited for: it may ignore its signal.
 */
export function withDeadline<Result>(
  deadline: Deadline,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const { timeoutMs, signal } = deadline;
  // Inside a deadline that ends sooner, as an adapter is inside the router's, a second one would only cost time.
  const outerLimitMs = (signal as LimitedSignal | undefined)?.[LIMIT_MS] ?? Number.POSITIVE_INFINITY;
  if (signal && outerLimitMs <= timeoutMs && !deadline.mayIgnoreSignal) return work(signal);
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
    const expire = (repaidMs: number): void => {
      const queuedMs = queueWaitMs(controller.signal);
      const hasQueuedTooLong = repaidMs > 0 && isQueued(controller.signal);
      const isExcused = hasWaitedForStartUp(controller.signal) || deadline.isProviderAnswering?.();
      if (queuedMs > repaidMs && !hasQueuedTooLong && isExcused) {
        cancelTimer = startRunningTimer(queuedMs - repaidMs, () => expire(queuedMs));
      } else stop(new DeadlinePassed(deadline));
    };
    let cancelTimer = startRunningTimer(timeoutMs, () => expire(0));
    const unlisten = signal && onAbort(signal, stop);
    const release = (): void => {
      cancelTimer();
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
