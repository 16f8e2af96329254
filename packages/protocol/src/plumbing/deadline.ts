import { DecisionError } from '../contract/error';
import { onAbort } from './abort';
import { Cancellation } from './cancellation';
import type { QueueClock } from './queue-clock';
import { startRunningTimer } from './running-timer';

export interface Deadline {
  readonly provider: string;
  readonly timeoutMs: number;
  readonly signal?: AbortSignal | undefined;
  /**
   * Time on this clock extends the deadline, by up to twice `timeoutMs`. Otherwise, under overload, each request would
   * leave the queue with too little time left, and none would be answered. Background work gets all of it back,
   * since it is meant to wait.
   */
  readonly queue?: QueueClock | undefined;
  /** Queue time is given back only while this holds, or after a wait for start-up. */
  readonly isProviderAnswering?: () => boolean;
}

/** Its class tells a deadline's abort from a caller's, whose reason can be anything. */
export class DeadlinePassed extends DecisionError {
  constructor(message: string, provider?: string) {
    super('decision_timeout', message, { provider, reason: 'timeout' });
  }
}

/**
 * Ends with `decision_timeout` after `timeoutMs`, or with the signal's own reason when it aborts. The work is told to
 * stop, but is not waited for: it may ignore its signal.
 */
export function withDeadline<Result>(
  deadline: Deadline,
  work: (cancellation: Cancellation) => Promise<Result>,
): Promise<Result> {
  const { provider, timeoutMs, signal, queue } = deadline;
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const cancellation = new Cancellation();
    const stop = (reason: unknown): void => {
      release();
      reject(reason);
      cancellation.cancel(reason);
    };
    const expire = (repaidMs: number): void => {
      const queuedMs = Math.min(queue?.waitedMs ?? 0, queue?.isBackground ? Infinity : 2 * timeoutMs);
      const hasQueuedTooLong = repaidMs > 0 && queue?.isWaiting && !queue.isBackground;
      const isExcused = queue?.hasWaitedForStartUp || deadline.isProviderAnswering?.();
      if (queuedMs > repaidMs && !hasQueuedTooLong && isExcused) {
        cancelTimer = startRunningTimer(queuedMs - repaidMs, () => expire(queuedMs));
      } else stop(new DeadlinePassed(`${provider} did not answer within ${timeoutMs} ms.`, provider));
    };
    let cancelTimer = startRunningTimer(timeoutMs, () => expire(0));
    const unlisten = signal && onAbort(signal, stop);
    const release = (): void => {
      cancelTimer();
      unlisten?.();
    };
    const run = async (): Promise<void> => {
      try {
        resolve(await work(cancellation));
      } catch (error) {
        reject(error);
      }
      release();
    };
    void run();
  });
}
