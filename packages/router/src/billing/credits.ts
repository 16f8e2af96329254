import {
  actionsSchema,
  closedObject,
  nameSchema,
  parseInput,
  toActions,
  toMicro,
  withoutUndefined,
} from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import { invalid } from '../model/faults';
import { resetsAfter, type Spend, spendIn, today } from '../model/money';
import type { DecisionPolicy } from '../model/policy';
import { monthOf, toUsd } from '../model/stored/totals';
import type { DecisionStore } from '../store/port';
import { fromStore } from '../store/store-error';
import type { Ledger } from './ledger';

/** What an org has spent in the current UTC day or month, as its cap counts it. */
export interface PeriodSpend {
  readonly usd: number;
  /** Absent if this client's policy has no cap for the period. */
  readonly capUsd?: number;
  /** In ISO 8601. */
  readonly resetsAt: string;
}

/** The org's credits, in actions, and its spend in dollars. */
export interface Credits {
  /** `null` for an org that was never given credits, and so is unmetered. It can be below zero. */
  balance(): Promise<number | null>;
  /** Returns the new balance. A top-up with a `key` that the org has used before is not added again. */
  add(actions: number, options?: { readonly key?: string | undefined }): Promise<number>;
  spent(): Promise<{ readonly day: PeriodSpend; readonly month: PeriodSpend }>;
}

const amountSchema = actionsSchema.check(z.refine((actions) => actions > 0, 'must be above 0'));
const optionsSchema = closedObject({ key: z.optional(nameSchema) });

export function creditsOf(org: string, policy: DecisionPolicy, store: DecisionStore, ledger: Ledger): Credits {
  return {
    async balance() {
      const balance = await fromStore(() => store.balance(org));
      return balance === undefined ? null : toActions(balance);
    },
    async spent() {
      const day = today();
      const totals = await fromStore(() => store.dailyTotals({ org, sinceDay: monthOf(day).firstDay }));
      const [spent, resets] = [spendIn(totals, day), resetsAfter(day)];
      const describe = (period: keyof Spend, capUsd: number | undefined): PeriodSpend =>
        withoutUndefined({ usd: toUsd(spent[period]), capUsd, resetsAt: new Date(resets[period]).toISOString() });
      return { day: describe('day', policy.usdPerDay), month: describe('month', policy.usdPerMonth) };
    },
    async add(actions, options = {}) {
      const microActions = toMicro(parseInput(amountSchema, actions, ['actions']));
      const { key = crypto.randomUUID() } = parseInput(optionsSchema, options, ['options']);
      const topUp = await fromStore(() => store.addCredits({ org, key, microActions }));
      if (topUp.microActions !== microActions) {
        const message = `That key was already used for a top-up of ${toActions(topUp.microActions)} actions.`;
        throw invalid(message);
      }
      ledger.toppedUp(org, topUp.balance);
      return toActions(topUp.balance);
    },
  };
}
