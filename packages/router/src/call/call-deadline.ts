import type { DecisionError } from '@decisions/protocol';
import { DeadlinePassed, onAbort } from '@decisions/protocol/internal';
import type { Outcome } from '../model/record';

/** Timers cannot be set for longer, and no call lasts as long. */
const LONGEST_MS: number = 2 ** 31 - 1;

/** Ends a call at its `deadlineMs`. It counts from the call's start, though a stored decision may set it later. */
export class CallDeadline {
  readonly #startedMs = performance.now();
  #controller: AbortController | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #unlisten: (() => void) | undefined;
  #error: DecisionError | undefined;

  /** Sets the deadline in place of any earlier one. Returns a signal that aborts with the caller's, or when it passes. */
  set(deadlineMs: number | undefined, caller: AbortSignal | undefined): AbortSignal | undefined {
    clearTimeout(this.#timer);
    if (deadlineMs === undefined || deadlineMs > LONGEST_MS || caller?.aborted) return caller;
    const controller = this.#controller ?? new AbortController();
    this.#controller = controller;
    this.#unlisten ??= caller && onAbort(caller, (reason) => controller.abort(reason));
    this.#timer = setTimeout(
      () => {
        this.#error = new DeadlinePassed(`The call was not answered within its deadline of ${deadlineMs} ms.`);
        controller.abort(this.#error);
      },
      Math.max(this.#startedMs + deadlineMs - performance.now(), 0),
    );
    return controller.signal;
  }

  /** A call that the deadline ended has failed, and was not aborted. */
  explain(outcome: Outcome): Outcome {
    const error = this.#error;
    const hasPassed = error && outcome.ending.kind === 'aborted' && outcome.ending.reason === error;
    return hasPassed ? { ...outcome, ending: { kind: 'failed', error }, wasNotAdmitted: false } : outcome;
  }

  clear(): void {
    clearTimeout(this.#timer);
    this.#unlisten?.();
  }
}
