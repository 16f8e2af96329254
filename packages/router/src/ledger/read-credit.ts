import { guardAgainstHangs } from '../store/hang-guard';
import type { DecisionStore, HoldRequest, OrgCredit } from '../store/port';

/** A process that dies stops renewing its holds, and they come free after this long. */
export const HOLD_TTL_MS = 10_000;
const BALANCE_WAIT_MS = 1000;
const HOLD_WAIT_MS = 2000;
/** The first request also loads a driver, connects and migrates, and is the one to find a store that can never work. */
const FIRST_HOLD_WAIT_MS = 6000;

/** Gives the credit of each org that is metered. */
export type ReadCredit = (requests: readonly HoldRequest[]) => Promise<ReadonlyMap<string, OrgCredit>>;

/** Through the store's `hold` if it has one. Otherwise only balances are read, and holds stay within this process. */
export function creditReader(store: DecisionStore): ReadCredit {
  const { hold } = store;
  if (!hold) return balanceReader(store);
  const holder = crypto.randomUUID();
  const guarded = guardAgainstHangs(HOLD_WAIT_MS, FIRST_HOLD_WAIT_MS);
  return (requests) => guarded(() => hold.call(store, { holder, ttlMs: HOLD_TTL_MS, requests }));
}

function balanceReader(store: DecisionStore): ReadCredit {
  const guarded = guardAgainstHangs(BALANCE_WAIT_MS);
  return (requests) => creditsFromBalances(requests, (org) => guarded(() => store.balance(org)));
}

/** Reads each org's balance on its own. What others hold comes from `held`, and is otherwise taken as nothing. */
export async function creditsFromBalances(
  requests: readonly HoldRequest[],
  balanceOf: DecisionStore['balance'],
  held?: ReadonlyMap<string, OrgCredit>,
): Promise<Map<string, OrgCredit>> {
  const credits = new Map<string, OrgCredit>();
  await Promise.all(
    requests.map(async ({ org }) => {
      const balance = await balanceOf(org);
      if (balance !== undefined) credits.set(org, { balance, heldByOthers: held?.get(org)?.heldByOthers ?? 0 });
    }),
  );
  return credits;
}
