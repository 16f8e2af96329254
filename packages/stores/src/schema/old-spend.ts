// What an org spent before the store kept totals. It is added whole and once, by the backfill or by the org's first
// capped hold, whichever comes first. So a cap is right long before the backfill is over.
import { DAY_MS, monthOf } from '@decisions/router/internal';
import { type Dialect, placeholders, type Queries, type Transaction } from '../database/database';
import { type DaySpend, withSpend } from './spend';

/** Selects the rows that were written before the store kept totals. */
export const IS_OLD = 'estimated_usd IS NULL';

export type OldSpend = ReadonlyMap<string, readonly DaySpend[]>;

/** The start of yesterday's month, since another process's clock may be behind. */
export function cappedSinceMs(): number {
  return monthOf(Math.floor(Date.now() / DAY_MS) - 1).firstDay * DAY_MS;
}

/** Of a few hundred orgs, for those that have some and still lack it. It needs no lock: pruning waits for the backfill. */
export async function readOldSpend(
  { query }: Queries,
  orgs: readonly string[],
  { toPico }: Dialect,
): Promise<OldSpend> {
  const spend = new Map<string, DaySpend[]>();
  if (orgs.length === 0) return spend;
  const done = await query(
    `SELECT org FROM decisions_accounts WHERE org IN ${placeholders(orgs.length)} AND has_old_spend = 1`,
    orgs,
  );
  const lacking = orgs.filter((org) => !done.some((account) => account.org === org));
  if (lacking.length === 0) return spend;
  const days = await query(
    `SELECT org, at_ms / ${DAY_MS} AS day, sum(${toPico('cost_usd')}) AS pico_usd FROM decisions_log
    WHERE org IN ${placeholders(lacking.length)} AND at_ms >= ? AND ${IS_OLD} AND cost_usd > 0 GROUP BY 1, 2`,
    [...lacking, cappedSinceMs()],
  );
  for (const each of days) {
    const org = each.org as string;
    spend.set(org, [...(spend.get(org) ?? []), [Number(each.day), Number(each.pico_usd)]]);
  }
  return spend;
}

/** It locks accounts in the order in which a charge does. */
export async function addOldSpend({ query }: Transaction, spend: OldSpend): Promise<void> {
  for (const org of [...spend.keys()].sort()) {
    const [account] = await query(
      `INSERT INTO decisions_accounts (org, has_old_spend) VALUES (?, 1)
      ON CONFLICT (org) DO UPDATE SET has_old_spend = 1 WHERE decisions_accounts.has_old_spend IS NULL RETURNING spend`,
      [org],
    );
    if (!account) continue;
    await query('UPDATE decisions_accounts SET spend = ? WHERE org = ?', [
      withSpend(account.spend, spend.get(org) ?? []),
      org,
    ]);
  }
}
