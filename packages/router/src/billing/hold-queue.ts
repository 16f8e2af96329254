import { onAbort } from '@decisions/protocol/internal';

/** An amount that is set aside for one call. */
export interface Hold {
  /** It does nothing the second time. */
  release(): void;
}

interface Waiter {
  readonly amount: number;
  readonly serial: number;
  admit(): void;
  refuse(reason: unknown): void;
}

/**
 * A weighted semaphore whose size only its owner knows. The owner is told of every change, and admits or refuses.
 */
export class HoldQueue {
  held = 0;
  wanted = 0;
  /** Of the newest call to join the queue. */
  lastSerial = 0;
  readonly #queue = new Set<Waiter>();
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get hasWaiters(): boolean {
    return this.#queue.size > 0;
  }

  /** Waits in line until it is admitted or refused, or the signal aborts. */
  hold(amount: number, signal: AbortSignal | undefined): Promise<Hold> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const leave = (): void => {
        this.#queue.delete(waiter);
        this.wanted -= amount;
        unlisten?.();
      };
      const waiter: Waiter = {
        amount,
        serial: ++this.lastSerial,
        admit: () => {
          leave();
          resolve(this.#take(amount));
        },
        refuse: (reason) => {
          leave();
          reject(reason);
        },
      };
      const unlisten = signal && onAbort(signal, waiter.refuse);
      this.#queue.add(waiter);
      this.wanted += amount;
      this.#onChange();
    });
  }

  /** Admits from the front of the line, up to the first call that does not fit. */
  admitWhile(fits: (waiter: Pick<Waiter, 'amount' | 'serial'>) => boolean): void {
    for (const waiter of this.#queue) {
      if (!fits(waiter)) return;
      waiter.admit();
    }
  }

  refuseUpTo(serial: number, reason: unknown): void {
    for (const waiter of this.#queue) if (waiter.serial <= serial) waiter.refuse(reason);
  }

  #take(amount: number): Hold {
    let isHeld = true;
    this.held += amount;
    return {
      release: () => {
        if (!isHeld) return;
        isHeld = false;
        this.held -= amount;
        this.#onChange();
      },
    };
  }
}
