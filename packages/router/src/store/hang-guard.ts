import { noReply, startLazyTimer } from './time-limit';

const REST_MS = 5000;
/** A store that is busy with a queue of our own requests gets this many times the limit. */
const BUSY_FACTOR = 10;
/** A timer this late means that our own thread was blocked, and the reply may be waiting to be read. */
const LATE_MS = 100;

export type HangGuard = <Result>(work: () => Promise<Result>) => Promise<Result>;

/**
 * Gives up on work once the store has answered nothing for `limitMs`. After that it fails at once for a while, or until
 * a late reply comes, so that not every call waits out a hang. The very first piece of work gets `firstLimitMs`.
 */
export function guardAgainstHangs(usualLimitMs: number, firstLimitMs: number = usualLimitMs): HangGuard {
  let nextLimitMs = firstLimitMs;
  let restUntilMs = 0;
  let replies = 0;
  return (work) =>
    new Promise((resolve, reject) => {
      if (restUntilMs > 0 && performance.now() < restUntilMs) throw new Error('it has stopped replying.');
      const limitMs = nextLimitMs;
      nextLimitMs = usualLimitMs;
      Promise.resolve(work()).then(
        (result) => {
          cancel();
          replies++;
          restUntilMs = 0;
          resolve(result);
        },
        (error: unknown) => {
          cancel();
          reject(error);
        },
      );
      const wait = (turnsLeft: number, repliesBefore = replies, dueMs = performance.now() + limitMs): (() => void) =>
        startLazyTimer(limitMs, () => {
          const isAlive = replies > repliesBefore || performance.now() > dueMs + LATE_MS;
          if (!isAlive) restUntilMs = performance.now() + REST_MS;
          if (isAlive && turnsLeft > 1) cancel = wait(turnsLeft - 1);
          else reject(noReply(limitMs));
        });
      let cancel = wait(BUSY_FACTOR);
    });
}
