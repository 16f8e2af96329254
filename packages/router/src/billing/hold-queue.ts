import { onAbort } from '@decisions/protocol/internal';
import { type Amount, NOTHING, plus } from '../model/money';

/** An amount that is set aside for one call. */
export interface Hold {
  /** It does nothing the second time. */
  release(): void;
}

export interface Waiter<Need> {
  readonly need: Need;
  readonly serial: number;
  admit(): void;
  refuse(reason: unknown): void;
}

/** A weighted semaphore whose size only its owner knows. The owner is told of every change, and admits or refuses. */
export class HoldQueue<Need extends Amount = Amount> {
  held: Amount = NOTHING;
  holders = 0;
  /** Of the newest call to join the queue. */
  lastSerial = 0;
  /** In order of arrival. */
  readonly waiters = new Set<Waiter<Need>>();
  readonly #onChange: (queue: HoldQueue<Need>) => void;

  constructor(onChange: (queue: HoldQueue<Need>) => void) {
    this.#onChange = onChange;
  }

  /** Waits in line until it is admitted or refused, or the signal aborts. */
  hold(need: Need, signal: AbortSignal | undefined): Promise<Hold> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const leave = (): void => {
        this.waiters.delete(waiter);
        unlisten?.();
      };
      const waiter: Waiter<Need> = {
        need,
        serial: ++this.lastSerial,
        admit: () => {
          leave();
          resolve(this.#take(need));
        },
        refuse: (reason) => {
          leave();
          reject(reason);
        },
      };
      const unlisten = signal && onAbort(signal, waiter.refuse);
      this.waiters.add(waiter);
      this.#onChange(this);
    });
  }

  /** Admits from the front of the line, up to the first call that does not fit. */
  admitWhile(fits: (need: Need) => boolean): void {
    for (const waiter of this.waiters) {
      if (!fits(waiter.need)) return;
      waiter.admit();
    }
  }

  #take(amount: Amount): Hold {
    let isHeld = true;
    this.holders++;
    this.held = plus(this.held, amount);
    return {
      release: () => {
        if (!isHeld) return;
        isHeld = false;
        // Very large sums are not exact, and must still come back to nothing.
        this.held = --this.holders === 0 ? NOTHING : plus(this.held, amount, -1);
        this.#onChange(this);
      },
    };
  }
}
