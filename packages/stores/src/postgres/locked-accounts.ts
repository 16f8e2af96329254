// Keeps an account that someone else has locked from holding up the other orgs of a statement.
import type { Row } from '../database/database';

/** How long a statement of the ledger waits for one lock before we look at who has it. */
export const LOCK_WAIT_MS = 200;
/** Writers that take turns on a busy account each have it for far less than this. */
const LOCKED_AFTER_MS = 500;
/** For a wait that no locked account explains. */
const GIVE_UP_MS = 5000;

const UNSYNCED = "set_config('synchronous_commit', 'off', true)";

/** `xmax` names the transaction that has locked a row. */
const FIND_LOCKERS = `
  SELECT org, xmax::text AS locker,
    org IN (SELECT org FROM decisions_accounts WHERE org = ANY($1) FOR NO KEY UPDATE SKIP LOCKED) AS is_free
  FROM decisions_accounts WHERE org = ANY($1) AND (SELECT ${UNSYNCED}) IS NOT NULL`;

const OPEN_ACCOUNTS = `
  INSERT INTO decisions_accounts (org) SELECT unnest($1::text[])
  WHERE (SELECT ${UNSYNCED} || set_config('lock_timeout', '1ms', true)) IS NOT NULL ON CONFLICT DO NOTHING`;

/** Runs a statement. It gives `undefined` if that ran out of time for a lock, and so did nothing. */
export type TryStatement = (sql: string, values: unknown[]) => Promise<Row[] | undefined>;

/** It gives `undefined` as a `TryStatement` does. */
type Attempt<Result> = (orgs: string[]) => Promise<Map<string, Result> | undefined>;

/** Runs `attempt` on the orgs that are not locked, in sorted order, until it gives a result. */
type AroundLocks = <Result>(
  orgs: Iterable<string>,
  attempt: Attempt<Result>,
) => Promise<Map<string, Result | 'locked'>>;

/** An org is locked once one transaction has had its account for long, and until that transaction lets go. */
export function aroundLockedAccounts(run: TryStatement): AroundLocks {
  const longLockers = new Map<string, string>();

  /** An account that another transaction is creating cannot be seen. Only trying to create it tells. */
  const beingCreated = async (orgs: string[]): Promise<string[]> => {
    if (orgs.length === 0 || (await run(OPEN_ACCOUNTS, [orgs]))) return [];
    if (orgs.length === 1) return orgs;
    const half = orgs.length >> 1;
    return [...(await beingCreated(orgs.slice(0, half))), ...(await beingCreated(orgs.slice(half)))];
  };

  const lockersOf = async (orgs: string[]): Promise<Map<string, string>> => {
    const accounts = (await run(FIND_LOCKERS, [orgs])) ?? [];
    const seen = new Set(accounts.map(({ org }) => org));
    const lockers = new Map(accounts.flatMap((row) => (row.is_free ? [] : [[row.org as string, `${row.locker}`]])));
    for (const org of await beingCreated(orgs.filter((each) => !seen.has(each)))) lockers.set(org, 'creator');
    for (const org of orgs) if (longLockers.get(org) !== lockers.get(org)) longLockers.delete(org);
    return lockers;
  };

  return async <Result>(all: Iterable<string>, attempt: Attempt<Result>) => {
    const orgs = [...new Set(all)].sort();
    const known = orgs.filter((org) => longLockers.has(org));
    if (known.length > 0) await lockersOf(known);
    const firstSeenMs = new Map<string, number>();
    for (const giveUpMs = performance.now() + GIVE_UP_MS; performance.now() < giveUpMs; ) {
      const locked = orgs.filter((org) => longLockers.has(org));
      const others = orgs.filter((org) => !longLockers.has(org));
      const results: Map<string, Result | 'locked'> | undefined = others.length > 0 ? await attempt(others) : new Map();
      if (results) {
        for (const org of locked) results.set(org, 'locked');
        return results;
      }
      for (const [org, locker] of await lockersOf(others)) {
        const key = `${locker} ${org}`;
        const sinceMs = firstSeenMs.get(key) ?? performance.now();
        firstSeenMs.set(key, sinceMs);
        if (performance.now() - sinceMs >= LOCKED_AFTER_MS) longLockers.set(org, locker);
      }
    }
    throw new Error(`another transaction kept a lock on the store's tables for over ${GIVE_UP_MS} ms.`);
  };
}
