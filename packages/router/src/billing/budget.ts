import { toActions, toMicro } from '@decisions/protocol/internal';
import { type Amount, plus } from '../model/money';
import { toPico, toUsd } from '../model/stored/totals';
import { type Hold, HoldQueue } from './hold-queue';

/** The most that a group of calls may cost. Unlike credits and caps, it is not overdrawn: a call must fit whole. */
export class Budget {
  readonly limitsUsd: boolean;
  readonly #limit: Amount;
  #left: Amount;
  // A call with no others in flight goes ahead even if its dearest provider does not fit, since a cheaper one may.
  readonly #holds = new HoldQueue((holds) =>
    holds.admitWhile((need) => holds.holders === 0 || !this.#shortfall(plus(holds.held, need))),
  );

  constructor(actions = Infinity, usd = Infinity) {
    this.limitsUsd = usd < Infinity;
    this.#limit = this.#left = { microActions: toMicro(actions), picoUsd: toPico(usd) };
  }

  hold(need: Amount, signal: AbortSignal | undefined): Promise<Hold> {
    return this.#holds.hold(need, signal);
  }

  /** Says why, if what is left does not cover a call. */
  whyUnaffordable(need: Amount): string | undefined {
    const short = this.#shortfall(need);
    if (!short) return undefined;
    const show = (amount: Amount): string =>
      short === 'picoUsd' ? `$${toUsd(amount.picoUsd)}` : `${toActions(amount.microActions)} actions`;
    return `The budget of ${show(this.#limit)} has ${show(this.#left)} left, and a call may cost ${show(need)}.`;
  }

  spend(charge: Amount): void {
    this.#left = plus(this.#left, charge, -1);
  }

  #shortfall(need: Amount): keyof Amount | undefined {
    return (['microActions', 'picoUsd'] as const).find((unit) => need[unit] > this.#left[unit]);
  }
}
