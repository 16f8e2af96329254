import { toActions, toMicro } from '@decisions/protocol/internal';
import type { BatchItem, BatchOptions } from '@decisions/router';
import { toPico, toUsd } from '@decisions/router/internal';

type Budgets = Pick<BatchOptions, 'budgetActions' | 'budgetUsd'>;

/** One budget for several batches that run one after another. Each is given what the earlier ones left. */
export class SharedBudget {
  readonly #left: { -readonly [Name in keyof Budgets]: Budgets[Name] };

  constructor({ budgetActions, budgetUsd }: Budgets) {
    this.#left = { budgetActions, budgetUsd };
  }

  /** The options for the next batch. */
  get left(): Budgets {
    return { ...this.#left };
  }

  spend({ charge }: BatchItem): void {
    this.#take('budgetActions', charge.actions, toMicro, toActions);
    this.#take('budgetUsd', charge.usd, toPico, toUsd);
  }

  /** In whole units, so that it is exact. A call can cost more than was held for it, and then nothing is left. */
  #take(name: keyof Budgets, amount: number, toWhole: typeof toPico, fromWhole: typeof toUsd): void {
    const left = this.#left[name];
    if (left !== undefined) this.#left[name] = fromWhole(Math.max(toWhole(left) - toWhole(amount), 0));
  }
}
