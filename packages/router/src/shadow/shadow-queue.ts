import { sleep } from '@decisions/protocol/internal';
import { withTimeLimit } from '../store/time-limit';

/** Few, since shadows share connections and the providers' rate limits with live calls. */
const MAX_RUNNING = 4;
const MAX_WAITING = 1000;
const MAX_WAITING_CHARACTERS = 32_000_000;
const MAX_WAIT_MS = 30_000;
/** How long `finish` waits with no shadow answered. */
const PATIENCE_MS = 2000;

export interface ShadowJob {
  /** What it keeps in memory, in characters. */
  readonly size: number;
  /** Resolves to whether a provider answered. It never rejects. */
  run(signal: AbortSignal): Promise<boolean>;
}

/** Runs shadows a few at a time, each on a later turn than its live call, and drops what it has no room or time for. */
export class ShadowQueue {
  readonly #waiting: { readonly job: ShadowJob; readonly dropAtMs: number }[] = [];
  readonly #workers = new Set<Promise<void>>();
  #waitingCharacters = 0;
  #answered = 0;
  #controller: AbortController | undefined;

  add(job: ShadowJob): void {
    const isFull = this.#waiting.length >= MAX_WAITING || this.#waitingCharacters + job.size > MAX_WAITING_CHARACTERS;
    if (isFull) return;
    this.#waiting.push({ job, dropAtMs: performance.now() + MAX_WAIT_MS });
    this.#waitingCharacters += job.size;
    if (this.#workers.size >= MAX_RUNNING) return;
    const worker: Promise<void> = this.#work(() => this.#workers.delete(worker));
    this.#workers.add(worker);
  }

  /** Waits for as long as shadows keep being answered, and then cancels the rest. */
  async finish(): Promise<void> {
    for (let before = -1; this.#workers.size > 0 && this.#answered > before; ) {
      before = this.#answered;
      await withTimeLimit(PATIENCE_MS, Promise.all(this.#workers)).catch(() => {});
    }
    this.#controller?.abort();
    await Promise.all(this.#workers);
    this.#controller = undefined;
  }

  async #work(onIdle: () => void): Promise<void> {
    while (this.#waiting.length > 0) {
      this.#controller ??= new AbortController();
      const { signal } = this.#controller;
      if (!signal.aborted) await sleep(0);
      const next = this.#waiting.shift();
      if (!next) break;
      this.#waitingCharacters -= next.job.size;
      const isWanted = !signal.aborted && performance.now() < next.dropAtMs;
      if (await (isWanted && next.job.run(signal))) this.#answered++;
    }
    onIdle();
  }
}
