import { toMicro } from '@decisions/protocol/internal';
import { DAY_MS, type DailyTotals, monthOf, toPico } from './stored/totals';

/** Credits and dollars, each as a whole number. */
export interface Amount {
  readonly microActions: number;
  readonly picoUsd: number;
}

export const NOTHING: Amount = { microActions: 0, picoUsd: 0 };

export function isNothing({ microActions, picoUsd }: Amount): boolean {
  return microActions === 0 && picoUsd === 0;
}

export function plus(one: Amount, other: Amount, times = 1): Amount {
  return {
    microActions: one.microActions + other.microActions * times,
    picoUsd: one.picoUsd + other.picoUsd * times,
  };
}

/** What a call takes from credits, budgets and caps. A cost that is not known counts at its estimate. */
export function chargeOf({ actions, costUsd = 0, estimatedUsd = 0 }: Cost & { readonly actions: number }): Amount {
  return { microActions: toMicro(actions), picoUsd: toPico(costUsd) + toPico(estimatedUsd) };
}

/** What providers bill for a call. */
export interface Cost {
  /** For its answer, and for any reply that was rejected. Absent when the answer's cost is not known. */
  readonly costUsd?: number | undefined;
  /** What `costUsd` leaves out, at the provider's dearest price. */
  readonly estimatedUsd?: number | undefined;
}

/** What an org has spent on one UTC day and in its month, in trillionths of a dollar. */
export interface Spend {
  readonly day: number;
  readonly month: number;
}

export function spendIn(totals: Iterable<DailyTotals>, onDay: number): Spend {
  const { firstDay, nextDay } = monthOf(onDay);
  const spend = { day: 0, month: 0 };
  for (const { day, picoUsd, estimatedPicoUsd } of totals) {
    if (day === onDay) spend.day += picoUsd + estimatedPicoUsd;
    if (day >= firstDay && day < nextDay) spend.month += picoUsd + estimatedPicoUsd;
  }
  return spend;
}

export function today(): number {
  return Math.floor(Date.now() / DAY_MS);
}

/** When each period's spend starts again from nothing, in epoch milliseconds. */
export function resetsAfter(day: number): Record<keyof Spend, number> {
  return { day: (day + 1) * DAY_MS, month: monthOf(day).nextDay * DAY_MS };
}

/** What is left under the nearer cap. */
export function roomUnder(caps: Spend, spent: Spend): number {
  return Math.min(caps.day - spent.day, caps.month - spent.month);
}
