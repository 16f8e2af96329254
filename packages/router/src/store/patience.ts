// How long the router waits for a store or a cache.

const REST_MS = 5000;
/** A store that is busy with a queue of our own requests gets this many times the limit. */
const BUSY_FACTOR = 10;
/** A timer this late means that our own thread was blocked, and the reply may be waiting to be read. */
const LATE_MS = 100;

export function within<Result>(limitMs: number, work: Promise<Result>): Promise<Result> {
  let timer: ReturnType<typeof setTimeout>;
  return new Promise<Result>((resolve, reject) => {
    timer = setTimeout(() => reject(noReply(limitMs)), limitMs);
    work.then(resolve, reject);
  }).finally(() => clearTimeout(timer));
}

/**
 * Gives up on work once the store has answered nothing for `limitMs`. After that it fails at once for a while, or until
 * a late reply comes, so that not every call waits out a hang.
 */
export function impatient(limitMs: number): <Result>(work: () => Promise<Result>) => Promise<Result> {
  let restUntil = 0;
  let replies = 0;
  return (work) =>
    new Promise((resolve, reject) => {
      if (restUntil > 0 && Date.now() < restUntil) throw new Error('it has stopped replying.');
      const pending = Promise.resolve(work());
      let timer: ReturnType<typeof setTimeout>;
      const wait = (turnsLeft: number, repliesBefore: number, dueAt: number): void => {
        timer = setTimeout(() => {
          const isAlive = replies > repliesBefore || performance.now() > dueAt + LATE_MS;
          if (isAlive && turnsLeft > 1) return wait(turnsLeft - 1, replies, performance.now() + limitMs);
          if (!isAlive) restUntil = Date.now() + REST_MS;
          reject(noReply(limitMs));
        }, limitMs);
      };
      wait(BUSY_FACTOR, replies, performance.now() + limitMs);
      pending.then(
        (result) => {
          clearTimeout(timer);
          replies++;
          restUntil = 0;
          resolve(result);
        },
        (error: unknown) => {
          clearTimeout(timer);
          reject(error);
        },
      );
    });
}

function noReply(limitMs: number): Error {
  return new Error(`no reply within ${limitMs} ms.`);
}
