// What an org spent before the store kept totals. It is added whole and once, by the backfill or by the org's first
// capped hold, whichever comes first. So a cap is right long before the backfill is over.
import { DAY_MS, monthOf } from '@decisions/router/internal';
import type { Dialect, Queries, Transaction } from '../database/database';
import { lockAccount } from '../sql/credits';
import { type DaySpend, withSpend } from './spend';

/** Selects the rows that were written before the store kept totals. */
export const IS_OLD = 'estimated_usd IS NULL';

export type OldSpend = ReadonlyMap<string, readonly DaySpend[]>;

/** The start of yesterday's month, since another process's clock may be behind. */
export function cappedSinceMs(): number {
  return monthOf(Math.floor(Date.now() / DAY_MS) - 1).firstDay * DAY_MS;
}

/** For those orgs that still lack it. It takes no lock: nothing is pruned until the backfill is over. */
export async function readOldSpend(
  { query }: Queries,
  orgs: readonly string[],
  { toPico }: Dialect,
): Promise<OldSpend> {
  const spend = new Map<string, DaySpend[]>();
  for (const org of orgs.toSorted()) {
    if (await hasOldSpend({ query }, org)) continue;
    const days = await query(
      `SELECT at_ms / ${DAY_MS} AS day, sum(${toPico('cost_usd')}) AS pico_usd FROM decisions_log
      WHERE org = ? AND at_ms >= ? AND ${IS_OLD} AND cost_usd > 0 GROUP BY 1`,
      [org, cappedSinceMs()],
    );
    spend.set(
      org,
      days.map((each) => [Number(each.day), Number(each.pico_usd)]),
    );
  }
  return spend;
}

export async function addOldSpend(transaction: Transaction, spend: OldSpend): Promise<void> {
  for (const [org, days] of spend) {
    await lockAccount(transaction, org);
    const [account] = await transaction.query('SELECT spend FROM decisions_accounts WHERE org = ?', [org]);
    await transaction.query(
      'UPDATE decisions_accounts SET spend = ?, has_old_spend = 1 WHERE org = ? AND has_old_spend IS NULL',
      [withSpend(account?.spend, days), org],
    );
  }
}

async function hasOldSpend({ query }: Queries, org: string): Promise<boolean> {
  return (await query('SELECT 1 FROM decisions_accounts WHERE org = ? AND has_old_spend = 1', [org])).length > 0;
}
