import type { QueuePlace } from '@decisions/protocol';
import { FairQueue, sleep } from '@decisions/protocol/internal';
import { withTimeLimit } from '../store/time-limit';

/** Few, since shadows share the providers' rate limits with live calls. */
const MAX_RUNNING = 4;
const MAX_WAITING = 1000;
const MAX_WAITING_CHARACTERS = 32_000_000;
const MAX_WAIT_MS = 30_000;
/** How long `finish` waits with none of its shadows answered. */
const PATIENCE_MS = 2000;

export interface ShadowJob {
  /** What it keeps in memory, in characters. */
  readonly size: number;
  readonly place: QueuePlace;
  /** Resolves to whether a provider answered. It never rejects. */
  run(signal: AbortSignal): Promise<boolean>;
}

interface Entry extends ShadowJob {
  readonly dropAtMs: number;
  readonly controller: AbortController;
  readonly ended: Promise<boolean>;
  end(wasAnswered: boolean): void;
}

/** Runs shadows a few at a time, each on a later turn than its live call, and drops what it has no room or time for. */
export class ShadowQueue {
  readonly #waiting = new FairQueue<Entry>();
  readonly #unfinished = new Set<Entry>();
  #waitingCharacters = 0;
  #workers = 0;

  add(job: ShadowJob): void {
    let end!: Entry['end'];
    const ended = new Promise<boolean>((resolve) => {
      end = resolve;
    });
    const entry = { ...job, dropAtMs: performance.now() + MAX_WAIT_MS, controller: new AbortController(), ended, end };
    this.#unfinished.add(entry);
    void ended.then(() => this.#unfinished.delete(entry));
    this.#waiting.add(entry, job.place);
    this.#waitingCharacters += job.size;
    while (this.#waiting.size > MAX_WAITING || this.#waitingCharacters > MAX_WAITING_CHARACTERS) {
      this.#cancel(this.#waiting.mostExpendable as Entry);
    }
    if (this.#workers < MAX_RUNNING) void this.#work();
  }

  /** Waits for the shadows that there are now, for as long as they keep being answered, and then cancels the rest. */
  async finish(): Promise<void> {
    const entries = [...this.#unfinished];
    let answered = 0;
    const ended = Promise.all(entries.map(async (entry) => (await entry.ended) && answered++));
    for (let before = -1; answered > before; ) {
      before = answered;
      await withTimeLimit(PATIENCE_MS, ended).catch(() => {});
    }
    for (const entry of entries) this.#cancel(entry);
    await ended;
  }

  #cancel(entry: Entry): void {
    if (this.#waiting.delete(entry, entry.place)) {
      this.#waitingCharacters -= entry.size;
      entry.end(false);
    } else entry.controller.abort();
  }

  async #work(): Promise<void> {
    this.#workers++;
    while (this.#waiting.size > 0) {
      await sleep(0);
      const entry = this.#waiting.shift();
      if (!entry) break;
      this.#waitingCharacters -= entry.size;
      entry.end(performance.now() < entry.dropAtMs && (await entry.run(entry.controller.signal)));
    }
    this.#workers--;
  }
}
