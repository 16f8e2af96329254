import type { DecideOptions, QueueTimer } from '../contract/provider';

type Listener = (reason: unknown) => void;

/**
 * An `AbortController` that makes its signal only if someone reads it. On Node 20 every signal has a hidden class of
 * its own, and one for each request would add a fifth to the CPU of a call.
 */
export class Cancellation {
  #cancelled: { readonly reason: unknown } | undefined;
  #controller: AbortController | undefined;
  #listeners: readonly Listener[] = [];

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.#cancelled) this.#controller.abort(this.#cancelled.reason);
    return this.#controller.signal;
  }

  get isCancelled(): boolean {
    return this.#cancelled !== undefined;
  }

  throwIfCancelled(): void {
    if (this.#cancelled) throw this.#cancelled.reason;
  }

  cancel(reason: unknown): void {
    this.#cancelled = { reason };
    this.#controller?.abort(reason);
    for (const listener of this.#listeners) listener(reason);
  }

  /** Returns the function that stops listening. */
  onCancel(listener: Listener): () => void {
    this.#listeners = [...this.#listeners, listener];
    return () => {
      this.#listeners = this.#listeners.filter((each) => each !== listener);
    };
  }
}

const CANCELLATION = Symbol('cancellation');

/** It acts as a plain member does, also through a proxy or a copy. */
const SIGNAL: PropertyDescriptor = {
  enumerable: true,
  configurable: true,
  get(this: AttemptOptions): AbortSignal {
    return this[CANCELLATION].signal;
  },
  set(value: unknown): void {
    Object.defineProperty(this, 'signal', { value, writable: true, enumerable: true, configurable: true });
  },
};

/** What a client passes to `decide`. */
export class AttemptOptions implements DecideOptions {
  declare readonly signal: AbortSignal;
  readonly [CANCELLATION]: Cancellation;
  readonly #isOriginal = true;

  constructor(
    cancellation: Cancellation,
    readonly timeoutMs: number,
    readonly queue: QueueTimer | undefined,
  ) {
    this[CANCELLATION] = cancellation;
    Object.defineProperty(this, 'signal', SIGNAL);
  }

  /** What stands behind the signal. Absent for any options in which a wrapper may have replaced it. */
  static cancellationOf(options: DecideOptions): Cancellation | undefined {
    if (!(#isOriginal in options)) return undefined;
    return Object.getOwnPropertyDescriptor(options, 'signal')?.get === SIGNAL.get ? options[CANCELLATION] : undefined;
  }
}
