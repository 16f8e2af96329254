import { untilAborted } from '@decisions/protocol/internal';

/** Ends early with the signal's reason, and then leaves no timer behind. */
export function sleep(delayMs: number, signal?: AbortSignal): Promise<void> {
  let timer: ReturnType<typeof setTimeout>;
  const done = new Promise<void>((resolve) => {
    timer = setTimeout(resolve, delayMs);
  });
  return untilAborted(done, signal).finally(() => clearTimeout(timer));
}
