import type { HoldRequest, OrgCredit } from '@decisions/router';
import type { Row } from '../database/database';
import { spendOn } from '../schema/spend';

/** A member of `decisions_accounts.holds`. Those of 0.2.0 have no dollars. */
type Hold = readonly [microActions: number, expiresAtMs: number, picoUsd?: number];
type Holds = [holder: string, hold: Hold][];

export const NO_ACCOUNT: Row = { balance: null, holds: null, spend: null };

export function othersHolds(account: Row, holder: string): Holds {
  const holds = Object.entries<Hold>(JSON.parse((account.holds as string | null) ?? '{}'));
  return holds.filter(([other]) => other !== holder);
}

export function creditOf({ usd }: HoldRequest, account: Row, others: Holds): OrgCredit {
  const held = (place: 0 | 2): number => others.reduce((total, [, hold]) => total + (hold[place] ?? 0), 0);
  return {
    balance: account.balance === null ? undefined : Number(account.balance),
    heldByOthers: held(0),
    ...(usd && { usd: { spent: spendOn(account.spend, usd.today), heldByOthers: held(2) } }),
  };
}
