// `decisions_accounts.spend` is JSON: { [UTC day]: trillionths of a dollar, as digits }. It repeats the recent totals in
// the account's row, where the row's lock covers them and a role that may only bill can read them.
import type { Spend } from '@decisions/router';
import { DAY_MS, monthOf } from '@decisions/router/internal';

/** A month, and a few days for clocks that differ. */
export const SPEND_DAYS = 35;

export type DaySpend = readonly [day: number, picoUsd: number];

export function spendOn(json: unknown, today: number): Spend {
  const { firstDay, nextDay } = monthOf(today);
  const byDay = parse(json);
  let month = 0n;
  for (const [day, picoUsd] of byDay) if (day >= firstDay && day < nextDay) month += picoUsd;
  return { day: Number(byDay.get(today) ?? 0), month: Number(month) };
}

/** It also drops the days that no cap can count any more. A row from the future does not bring that nearer. */
export function withSpend(json: unknown, added: readonly DaySpend[]): string {
  const byDay = parse(json);
  for (const [day, picoUsd] of added)
    byDay.set(day, (byDay.get(day) ?? 0n) + BigInt(Math.min(picoUsd, Number.MAX_VALUE)));
  const today = Math.floor(Date.now() / DAY_MS);
  const firstKept = added.reduce((earliest, [day]) => Math.min(earliest, day), today) - SPEND_DAYS;
  const kept = [...byDay].filter(([day]) => day >= firstKept);
  return JSON.stringify(Object.fromEntries(kept.map(([day, picoUsd]) => [day, String(picoUsd)])));
}

function parse(json: unknown): Map<number, bigint> {
  const entries = Object.entries<string>(JSON.parse((json as string | null) ?? '{}'));
  return new Map(entries.map(([day, digits]) => [Number(day), BigInt(digits)]));
}
