import { DecisionError } from '@decisions/protocol';
import { actionsSchema, closedObject, nameSchema, parseInput, toActions, toMicro } from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import type { DecisionStore } from '../store/port';
import { fromStore } from '../store/store-error';
import type { Ledger } from './ledger';

/** The org's credits, in actions. */
export interface Credits {
  /** `null` for an org that was never given credits, and so is unmetered. It can be below zero. */
  balance(): Promise<number | null>;
  /** Returns the new balance. A top-up with a `key` that the org has used before is not added again. */
  add(actions: number, options?: { readonly key?: string | undefined }): Promise<number>;
}

const amountSchema = actionsSchema.check(z.refine((actions) => actions > 0, 'must be above 0'));
const optionsSchema = closedObject({ key: z.optional(nameSchema) });

export function creditsOf(org: string, store: DecisionStore, ledger: Ledger): Credits {
  return {
    async balance() {
      const balance = await fromStore(() => store.balance(org));
      return balance === undefined ? null : toActions(balance);
    },
    async add(actions, options = {}) {
      const microActions = toMicro(parseInput(amountSchema, actions, ['actions']));
      const { key = crypto.randomUUID() } = parseInput(optionsSchema, options, ['options']);
      const topUp = await fromStore(() => store.addCredits({ org, key, microActions }));
      if (topUp.microActions !== microActions) {
        const message = `That key was already used for a top-up of ${toActions(topUp.microActions)} actions.`;
        throw new DecisionError('decision_invalid', message);
      }
      ledger.toppedUp(org, topUp.balance);
      return toActions(topUp.balance);
    },
  };
}
