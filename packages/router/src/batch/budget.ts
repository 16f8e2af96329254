import type { ProviderPrice } from '@decisions/protocol';
import { toActions, toMicro } from '@decisions/protocol/internal';
import { watchChanges } from './changes';

/** A call holds the most that it could cost, so calls in flight can never add up to more than is left. */
export interface Budget {
  /** Holds the dearest of `prices`, or all that is left if that is less. It waits while others hold too much. */
  hold(prices: readonly ProviderPrice[]): Promise<BudgetHold>;
}

export interface BudgetHold {
  readonly waitedMs: number;
  /** Says why, if the hold does not cover this price. */
  shortfall(actions: number): string | undefined;
  spend(actions: number): void;
  release(): void;
}

export function createBudget(budgetActions: number, signal: AbortSignal): Budget {
  const changes = watchChanges(signal);
  let left = toMicro(budgetActions);
  let held = 0;
  return {
    async hold(prices) {
      const startedMs = performance.now();
      const dearest = toMicro(Math.max(...prices.map(({ actions }) => actions)));
      const isFree = (): boolean => held === 0 || dearest <= left - held;
      while (!isFree()) await changes.until(isFree);
      const amount = Math.min(dearest, left);
      held += amount;
      return {
        waitedMs: performance.now() - startedMs,
        shortfall: (actions) =>
          toMicro(actions) > amount
            ? `The batch's budget of ${budgetActions} actions has ${toActions(left)} left, and a call costs ${actions}.`
            : undefined,
        spend(actions) {
          left -= toMicro(actions);
        },
        release() {
          held -= amount;
          changes.announce();
        },
      };
    },
  };
}
