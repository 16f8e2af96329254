import { DecisionError } from '@decisions/protocol';
import { toActions, toMicro } from '@decisions/protocol/internal';
import { watchChanges } from './changes';

/** An attempt reserves its price before it is made, so attempts in flight can never add up to more than is left. */
export interface Budget {
  /** Waits while others' reservations might yet be freed. Returns the function that settles this one. */
  reserve(actions: number): Promise<(charged: number) => void>;
}

export function createBudget(budgetActions: number, signal: AbortSignal): Budget {
  const changes = watchChanges(signal);
  let left = toMicro(budgetActions);
  let reserved = 0;
  return {
    async reserve(actions) {
      const price = toMicro(actions);
      while (price > left - reserved) {
        if (price > left) {
          const message = `The batch's budget of ${budgetActions} actions has ${toActions(left)} left, and a call costs ${actions}.`;
          throw new DecisionError('decision_insufficient_credits', message);
        }
        await changes.until(() => price > left || price <= left - reserved);
      }
      reserved += price;
      return (charged) => {
        reserved -= price;
        left -= toMicro(charged);
        changes.announce();
      };
    },
  };
}
