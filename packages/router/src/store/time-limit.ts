export class NoReply extends Error {
  constructor(limitMs: number) {
    super(`no reply within ${limitMs} ms.`);
  }
}

/**
 * Runs `onTime` after `delayMs`, unless the function that this returns is called first. The timer is set a moment late,
 * so that a store in memory, which replies at once, costs none.
 */
export function startLazyTimer(delayMs: number, onTime: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isCancelled = false;
  void Promise.resolve().then(() => {
    if (!isCancelled) timer = setTimeout(onTime, delayMs);
  });
  return () => {
    isCancelled = true;
    clearTimeout(timer);
  };
}

export function withTimeLimit<Result>(limitMs: number, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const stop = (): void => cancel();
    work.then(stop, stop);
    work.then(resolve, reject);
    const cancel = startLazyTimer(limitMs, () => reject(new NoReply(limitMs)));
  });
}

/** A timer that does not keep the process alive. */
export function backgroundTimer(delayMs: number, onTime: () => void): ReturnType<typeof setTimeout> {
  const timer = setTimeout(onTime, delayMs);
  timer.unref?.();
  return timer;
}
