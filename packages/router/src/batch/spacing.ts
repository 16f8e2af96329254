import { sleep, waitUnlessAborted } from '@decisions/protocol/internal';

/** Resolves when it is the caller's turn, or its signal aborts. */
export type WaitInLine = (signal: AbortSignal | undefined) => Promise<void>;

/** A turn is taken only at the front of the line, so a request that is cancelled before then uses none. */
export function spaceEvenly(requestsPerSecond: () => number): WaitInLine {
  let nextTurnMs = 0;
  let lastInLine = Promise.resolve();
  return (signal) => {
    const joinedMs = performance.now();
    lastInLine = lastInLine.then(async () => {
      const turnMs = Math.max(nextTurnMs, joinedMs);
      if (turnMs > performance.now()) await sleep(Math.ceil(turnMs - performance.now()), signal);
      if (!signal?.aborted) nextTurnMs = turnMs + 1000 / requestsPerSecond();
    });
    return waitUnlessAborted(lastInLine, signal);
  };
}
