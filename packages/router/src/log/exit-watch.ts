/** Work that is still undone, and would be lost if the process ended. */
export interface Unfinished {
  /** Called once, when nothing else keeps the process alive. */
  tryOnceMore(): void;
  /** Called as the process exits, so it cannot wait for anything. */
  sayWhatIsLost(): void;
}

// One pair of listeners serves every client, and only while one has something unfinished. An edge runtime has no exit.
const untried = new Set<Unfinished>();
const unfinished = new Set<Unfinished>();

export function watchExit(work: Unfinished): void {
  if (unfinished.has(work)) return;
  if (unfinished.size === 0) {
    globalThis.process?.on?.('beforeExit', tryAll);
    globalThis.process?.on?.('exit', sayAll);
  }
  unfinished.add(work);
  untried.add(work);
}

/** For work that has just had its last try. */
export function skipLastTry(work: Unfinished): void {
  untried.delete(work);
}

export function unwatchExit(work: Unfinished): void {
  untried.delete(work);
  if (!unfinished.delete(work) || unfinished.size > 0) return;
  globalThis.process?.off?.('beforeExit', tryAll);
  globalThis.process?.off?.('exit', sayAll);
}

function tryAll(): void {
  for (const work of untried) work.tryOnceMore();
  untried.clear();
}

function sayAll(): void {
  for (const work of unfinished) work.sayWhatIsLost();
}
