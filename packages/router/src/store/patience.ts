// How long the router waits for a store or a cache.

const REST_MS = 5000;
/** A store that is busy with a queue of our own requests gets this many times the limit. */
const BUSY_FACTOR = 10;
/** A timer this late means that our own thread was blocked, and the reply may be waiting to be read. */
const LATE_MS = 100;

class NoReply extends Error {
  constructor(limitMs: number) {
    super(`no reply within ${limitMs} ms.`);
  }
}

/** Runs `onTime` after `delayMs`, unless the function that this returns is called first. */
export function after(delayMs: number, onTime: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isCancelled = false;
  // A store in memory replies at once, and then no timer is needed.
  void Promise.resolve().then(() => {
    if (!isCancelled) timer = setTimeout(onTime, delayMs);
  });
  return () => {
    isCancelled = true;
    clearTimeout(timer);
  };
}

export function within<Result>(limitMs: number, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const stop = (): void => cancel();
    work.then(stop, stop);
    work.then(resolve, reject);
    const cancel = after(limitMs, () => reject(new NoReply(limitMs)));
  });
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
      Promise.resolve(work()).then(
        (result) => {
          cancel();
          replies++;
          restUntil = 0;
          resolve(result);
        },
        (error: unknown) => {
          cancel();
          reject(error);
        },
      );
      const wait = (turnsLeft: number, repliesBefore = replies, dueAt = performance.now() + limitMs): (() => void) =>
        after(limitMs, () => {
          const isAlive = replies > repliesBefore || performance.now() > dueAt + LATE_MS;
          if (!isAlive) restUntil = Date.now() + REST_MS;
          if (isAlive && turnsLeft > 1) cancel = wait(turnsLeft - 1);
          else reject(new NoReply(limitMs));
        });
      let cancel = wait(BUSY_FACTOR);
    });
}
