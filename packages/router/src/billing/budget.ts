import { toActions, toMicro } from '@decisions/protocol/internal';
import type { Route, Target } from '../model/route';
import { type Hold, HoldQueue } from './hold-queue';
import type { PriceList } from './price';

/** The most that a group of calls may be charged. Unlike credits, it is never overdrawn. */
export class Budget {
  readonly #actions: number;
  #leftMicro: number;
  // A call with no others in flight goes ahead even if its dearest provider does not fit, since a cheaper one may.
  readonly #holds: HoldQueue = new HoldQueue(() =>
    this.#holds.admitWhile(({ amount }) => this.#holds.held === 0 || this.#holds.held + amount <= this.#leftMicro),
  );

  constructor(actions: number) {
    this.#actions = actions;
    this.#leftMicro = toMicro(actions);
  }

  hold(microActions: number, signal: AbortSignal | undefined): Promise<Hold> {
    return this.#holds.hold(microActions, signal);
  }

  /** Marks the providers that cost more than is left. */
  restrict(route: Route, priceOf: PriceList): Route {
    const left = toActions(this.#leftMicro);
    const targets = route.targets.map((target) => {
      const { actions } = priceOf(target.provider);
      const whyUnaffordable = `The budget of ${this.#actions} actions has ${left} left, and a call costs ${actions}.`;
      return actions <= left ? target : { ...target, whyUnaffordable };
    });
    return { ...route, targets: targets as [Target, ...Target[]] };
  }

  spend(actions: number): void {
    this.#leftMicro -= toMicro(actions);
  }
}
