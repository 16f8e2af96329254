// Time that a request spends in our own queue, such as for a free connection, says nothing about its provider. The tally
// rides on the request's signal, so that it reaches the router through any wrapper and across copies of this package.
const TALLY: unique symbol = Symbol.for('decisions.queueWait');

interface Tally {
  endedMs: number;
  waitingSinceMs: number | undefined;
  isForStartUp?: boolean;
}

interface QueueWait {
  /** The wait is for a provider in this process to start, which cannot have answered anyone yet. */
  readonly isForStartUp?: boolean;
}

type TalliedSignal = AbortSignal & { [TALLY]?: Tally };

/** Gives a new signal a tally: that of `outer` if it has one. */
export function tallyQueueWait(signal: TalliedSignal, outer?: TalliedSignal): void {
  signal[TALLY] = outer?.[TALLY] ?? { endedMs: 0, waitingSinceMs: undefined };
}

/** Notes that the signal's request has joined a queue of ours. Returns the function to call when it leaves. */
export function beginQueueWait(
  { [TALLY]: tally }: TalliedSignal,
  { isForStartUp = false }: QueueWait = {},
): () => void {
  if (!tally) return () => {};
  tally.isForStartUp ||= isForStartUp;
  const sinceMs = performance.now();
  tally.waitingSinceMs = sinceMs;
  return () => {
    tally.endedMs += performance.now() - sinceMs;
    tally.waitingSinceMs = undefined;
  };
}

/** How long the signal's request has spent in our queues so far. */
export function queueWaitMs({ [TALLY]: tally }: TalliedSignal): number {
  if (!tally) return 0;
  return tally.endedMs + (tally.waitingSinceMs === undefined ? 0 : performance.now() - tally.waitingSinceMs);
}

export function hasWaitedForStartUp({ [TALLY]: tally }: TalliedSignal): boolean {
  return tally?.isForStartUp === true;
}

export function isQueued({ [TALLY]: tally }: TalliedSignal): boolean {
  return tally?.waitingSinceMs !== undefined;
}
