import { toActions, toMicro } from '@decisions/protocol/internal';
import { type Hold, Purse } from '../ledger/purse';

/** The most that a batch may be charged. Unlike credits, it is never overdrawn. */
export class Budget {
  readonly #actions: number;
  #leftMicro: number;
  // A call with no others in flight goes ahead even if its dearest provider does not fit, since a cheaper one may.
  readonly #purse: Purse = new Purse(() =>
    this.#purse.admitWhile(({ amount }) => this.#purse.held === 0 || this.#purse.held + amount <= this.#leftMicro),
  );

  constructor(actions: number) {
    this.#actions = actions;
    this.#leftMicro = toMicro(actions);
  }

  hold(microActions: number, signal: AbortSignal | undefined): Promise<Hold> {
    return this.#purse.hold(microActions, signal);
  }

  /** Says why, if what is left does not cover this price. */
  shortfall(actions: number): string | undefined {
    if (toMicro(actions) <= this.#leftMicro) return undefined;
    const left = toActions(this.#leftMicro);
    return `The batch's budget of ${this.#actions} actions has ${left} left, and a call costs ${actions}.`;
  }

  spend(actions: number): void {
    this.#leftMicro -= toMicro(actions);
  }
}
