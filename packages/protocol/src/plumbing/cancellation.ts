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

const SIGNAL: PropertyDescriptor = {
  enumerable: true,
  get(this: AttemptOptions): AbortSignal {
    return this.cancellation.signal;
  },
};

/** What a client passes to `decide`. A copy made by spreading has a real signal and no `cancellation`, so it may replace the signal. */
export class AttemptOptions implements DecideOptions {
  declare readonly signal: AbortSignal;
  readonly #cancellation: Cancellation;

  constructor(
    cancellation: Cancellation,
    readonly timeoutMs: number,
    readonly queue: QueueTimer | undefined,
  ) {
    this.#cancellation = cancellation;
    Object.defineProperty(this, 'signal', SIGNAL);
  }

  get cancellation(): Cancellation {
    return this.#cancellation;
  }
}
