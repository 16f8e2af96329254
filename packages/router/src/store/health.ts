// The one place that knows whether a store is up. Its parts fail apart, as when one table is locked, so each is watched.

import { oncePer } from '@decisions/protocol/internal';
import type { DecisionStore } from './port';
import { NoReply, startLazyTimer } from './time-limit';

/** After a hang or a slow failure, work fails at once for this long. */
const FAIL_FAST_MS = 5000;
/** A store that is busy with a queue of our own requests gets this many times the limit. */
const BUSY_FACTOR = 10;
/** A limit is counted in ticks. A spell in which our own thread is blocked, and so reads no reply, counts as only one. */
const TICKS_PER_LIMIT = 10;
/** A failure that takes this share of the limit costs callers nearly as much as a hang. */
const SLOW_SHARE = 0.25;
const WAIT_MS = 2000;
/** The first request also loads a driver, connects and migrates, and is the one to find a store that can never work. */
const FIRST_WAIT_MS = 6000;
export const CACHE_WAIT_MS = 500;

/** Times one kind of work, and remembers how it last went. */
export class Monitor {
  /** Why the last piece of work failed, if it did. */
  fault: { readonly cause: unknown } | undefined;
  /** How many pieces of work have succeeded. */
  replies = 0;
  readonly #limitMs: number;
  #nextLimitMs: number;
  #slowAtMs: number | undefined;

  constructor(limitMs: number, firstLimitMs: number = limitMs) {
    this.#limitMs = limitMs;
    this.#nextLimitMs = firstLimitMs;
  }

  /** The last piece of work hung, or was slow to fail. */
  get isSlow(): boolean {
    return this.#slowAtMs !== undefined;
  }

  /** Like `watch`, but for a while after a hang it fails without starting the work, so that not every call waits. */
  run<Result>(work: () => Promise<Result>): Promise<Result> {
    const failsFast = this.#slowAtMs !== undefined && performance.now() < this.#slowAtMs + FAIL_FAST_MS;
    return failsFast ? Promise.reject(new Error('it has stopped replying.')) : this.watch(work);
  }

  /** Rejects once the store has answered nothing for the time limit. The work itself carries on. */
  watch<Result>(work: () => Promise<Result>): Promise<Result> {
    const limitMs = this.#nextLimitMs;
    this.#nextLimitMs = this.#limitMs;
    return new Promise((resolve, reject) => {
      const startedMs = performance.now();
      const fail = (cause: unknown): void => {
        this.fault = { cause };
        reject(cause);
      };
      const onReply = (result: Result): void => {
        cancel();
        this.replies++;
        this.fault = this.#slowAtMs = undefined;
        resolve(result);
      };
      const onFailure = (cause: unknown): void => {
        cancel();
        this.#slowAtMs = performance.now() - startedMs > this.#limitMs * SLOW_SHARE ? performance.now() : undefined;
        fail(cause);
      };
      const wait = (ticks: number, silentTicks: number, replies = this.replies): (() => void) =>
        startLazyTimer(limitMs / TICKS_PER_LIMIT, () => {
          const silent = this.replies > replies ? 0 : silentTicks + 1;
          const hasHung = silent === TICKS_PER_LIMIT;
          if (hasHung) this.#slowAtMs = performance.now();
          if (hasHung || ticks + 1 === TICKS_PER_LIMIT * BUSY_FACTOR) fail(new NoReply(limitMs));
          else cancel = wait(ticks + 1, silent);
        });
      try {
        Promise.resolve(work()).then(onReply, onFailure);
      } catch (cause) {
        return fail(cause);
      }
      let cancel = wait(0, 0);
    });
  }
}

export type StoreHealth = Readonly<Record<'holds' | 'writes' | 'definitions' | 'erasures', Monitor>>;

/** Clients that share a store share what is known of it. */
export const healthOf: (store: DecisionStore) => StoreHealth = oncePer(() => ({
  holds: new Monitor(WAIT_MS, FIRST_WAIT_MS),
  writes: new Monitor(WAIT_MS),
  definitions: new Monitor(WAIT_MS),
  erasures: new Monitor(CACHE_WAIT_MS),
}));
