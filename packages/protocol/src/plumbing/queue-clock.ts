import type { QueuePlace, QueueTimer } from '../contract/provider';

/** Measures how long one attempt waits in this process's own queues. Waits that overlap count once. */
export class QueueClock implements QueueTimer {
  readonly lane: object | undefined;
  readonly isBackground: boolean | undefined;
  #waits = 0;
  #waitingSinceMs = 0;
  #endedMs = 0;
  #hasWaitedForStartUp = false;

  constructor({ lane, isBackground }: QueuePlace = {}) {
    this.lane = lane;
    this.isBackground = isBackground;
  }

  start({ isForStartUp = false }: { readonly isForStartUp?: boolean } = {}): () => void {
    this.#hasWaitedForStartUp ||= isForStartUp;
    if (this.#waits++ === 0) this.#waitingSinceMs = performance.now();
    let hasStopped = false;
    return () => {
      if (hasStopped) return;
      hasStopped = true;
      if (--this.#waits === 0) this.#endedMs += performance.now() - this.#waitingSinceMs;
    };
  }

  /** Includes a wait that has not ended. */
  get waitedMs(): number {
    return this.#endedMs + (this.isWaiting ? performance.now() - this.#waitingSinceMs : 0);
  }

  get isWaiting(): boolean {
    return this.#waits > 0;
  }

  get hasWaitedForStartUp(): boolean {
    return this.#hasWaitedForStartUp;
  }
}
