import type { HoldRequest, LogEntry, OrgCredit } from '@decisions/router';
import { grantOf, monthOf } from '@decisions/router/internal';
import type { Ledger } from '../database/database';
import { LOG_COLUMN_NAMES, LOG_COLUMNS } from '../schema/log-columns';
import { creditOf, NO_ACCOUNT, othersHolds } from '../sql/holds';
import { BEGIN, type Lend } from './connections';
import { ALREADY_PRUNED } from './dialect';
import { explainMissingTable, hasCode, LOCK_NOT_AVAILABLE } from './faults';
import { aroundLockedAccounts, LOCK_WAIT_MS, type TryStatement } from './locked-accounts';

const LIMIT_LOCK_WAIT = `set_config('lock_timeout', '${LOCK_WAIT_MS}ms', true)`;
const NOW_MS = '(extract(epoch FROM clock_timestamp()) * 1000)::bigint';

const ownHold = (actions: string, usd: string): string =>
  `jsonb_build_object($3::text, jsonb_build_array(${actions}, ${NOW_MS} + $4::numeric, ${usd}))`;

/** The holds of an account after this one's request, by the rule of `grantOf`. A null is no limit, which `least` skips. */
const HOLDS_AFTER = `(
  SELECT nullif(other_holds || CASE WHEN actions > 0 OR usd > 0
    THEN ${ownHold('actions', 'usd')} ELSE '{}' END, '{}')::text
  FROM jsonb_to_record($2::jsonb -> account.org) AS request (keep numeric, want numeric, keep_usd numeric, want_usd numeric,
    day_cap numeric, month_cap numeric, today int, first_day int, next_day int),
  LATERAL (
    SELECT coalesce(jsonb_object_agg(key, value), '{}') AS other_holds,
      coalesce(sum((value ->> 0)::numeric), 0) AS others_actions, coalesce(sum((value ->> 2)::numeric), 0) AS others_usd
    FROM jsonb_each(account.holds::jsonb) WHERE key <> $3 AND (value ->> 1)::numeric > ${NOW_MS}
  ) AS others, LATERAL (
    SELECT account.balance - others_actions - keep AS free_actions,
      least(day_cap - coalesce(sum(value::numeric) FILTER (WHERE key::int = today), 0), month_cap - coalesce(sum(value::numeric), 0))
        - others_usd - keep_usd AS free_usd
    FROM jsonb_each_text(account.spend::jsonb) WHERE today IS NOT NULL AND key::int >= first_day AND key::int < next_day
  ) AS free, LATERAL (SELECT want_usd > 0 AND least(free_actions, free_usd) <= 0 AS is_blocked) AS turn, LATERAL (
    SELECT CASE WHEN account.balance IS NULL THEN 0 WHEN is_blocked THEN keep
        ELSE keep + greatest(0, least(want, free_actions)) END AS actions,
      CASE WHEN is_blocked THEN keep_usd ELSE keep_usd + greatest(0, least(want_usd, free_usd)) END AS usd
  ) AS own)`;

/**
 * The statement's snapshot is older than its wait for the locks, but a row that it locks is read afresh. So all that it
 * needs is in that row. It is an upsert because a capped org may have no account yet. The commit does not wait for the
 * disk: a hold that a crash loses is soon stated again.
 */
const HOLD = `
  INSERT INTO decisions_accounts AS account (org, holds)
  SELECT org, CASE WHEN usd_if_new > 0 THEN ${ownHold('0', 'usd_if_new')}::text END
  FROM unnest($1::text[], $5::numeric[]) WITH ORDINALITY AS asked (org, usd_if_new, place)
  LEFT JOIN decisions_accounts AS known USING (org)
  WHERE (known.balance IS NOT NULL OR known.holds::jsonb -> $3 IS NOT NULL OR usd_if_new IS NOT NULL)
    AND (SELECT set_config('synchronous_commit', 'off', true) || ${LIMIT_LOCK_WAIT}) IS NOT NULL
  ORDER BY place
  ON CONFLICT (org) DO UPDATE SET holds = ${HOLDS_AFTER}
  RETURNING org, balance, holds, CASE WHEN $2::jsonb -> org -> 'today' IS NOT NULL THEN spend END AS spend`;

/**
 * `created` locks every account: `WHERE false` locks a row and leaves it free to be updated later in the statement.
 * Counting `created` makes all of that happen before any `seq` is drawn. The charge is an upsert because an UPDATE
 * would miss an account whose first top-up committed after the snapshot. Its `balance` column carries the charge.
 * The log's trigger then adds the new rows to the totals and the spend.
 */
const RECORD = `
  WITH created AS (
    INSERT INTO decisions_accounts (org) SELECT unnest($1::text[]) WHERE (SELECT ${LIMIT_LOCK_WAIT}) IS NOT NULL
    ON CONFLICT (org) DO UPDATE SET balance = NULL WHERE false RETURNING org
  ), inserted AS (
    INSERT INTO decisions_log (${LOG_COLUMN_NAMES})
    SELECT * FROM unnest(${LOG_COLUMNS.map(({ type }, index) => `$${index + 2}::${type}[]`)})
    WHERE (SELECT count(*) FROM created) >= 0
    ON CONFLICT DO NOTHING RETURNING org, micro_actions
  )
  INSERT INTO decisions_accounts AS account (org, balance)
  SELECT org, sum(micro_actions) FROM (TABLE inserted UNION ALL SELECT unnest($1::text[]), 0) AS charge
  WHERE org NOT IN (SELECT org FROM created) GROUP BY org
  ON CONFLICT (org) DO UPDATE SET balance = account.balance - excluded.balance WHERE account.balance IS NOT NULL
  RETURNING org, balance`;

const SERIALIZATION_FAILURE = '40001';

/**
 * Each method is one statement, so no lock is held across the network. Both lock accounts in JavaScript's order of
 * their names, so that no two writers can deadlock.
 */
export function postgresLedger(lend: Lend): Ledger {
  let needsTransaction = false;

  const run: TryStatement = async (sql, values) => {
    const isWrapped = needsTransaction;
    try {
      return await lend(async (connection) => {
        if (isWrapped) await connection.query(BEGIN);
        const reply = await connection.query(sql, values).catch((error: unknown) => {
          if (!hasCode(error, LOCK_NOT_AVAILABLE)) throw error;
        });
        if (isWrapped) await connection.query(reply ? 'COMMIT' : 'ROLLBACK');
        return reply?.rows;
      });
    } catch (error) {
      if (isWrapped || !hasCode(error, SERIALIZATION_FAILURE)) explainMissingTable(error);
      // A stricter default than read committed fails a statement that meets another writer. Only BEGIN can override it.
      needsTransaction = true;
      return run(sql, values);
    }
  };

  const aroundLocks = aroundLockedAccounts(run);

  const charge = async (orgs: string[], entries: readonly LogEntry[]): Promise<Map<string, number> | undefined> => {
    try {
      const rows = await run(RECORD, [orgs, ...LOG_COLUMNS.map(({ read }) => entries.map(read))]);
      return rows && new Map(rows.map(({ org, balance }) => [org as string, Number(balance)]));
    } catch (error) {
      if (!hasCode(error, ALREADY_PRUNED)) throw error;
      const pruned = new Set<string>(JSON.parse(Object(error).detail));
      const rest = entries.filter(({ row }) => !pruned.has(row.decisionId));
      if (rest.length === entries.length) throw error;
      return charge(orgs, rest);
    }
  };

  return {
    hold({ holder, ttlMs, requests }) {
      const requestOf = new Map(requests.map((request) => [request.org, request]));
      const json = JSON.stringify(Object.fromEntries(requests.map((request) => [request.org, fieldsOf(request)])));
      return aroundLocks(requestOf.keys(), async (orgs) => {
        const usdIfNew = orgs.map((org) => usdOfNewAccount(requestOf.get(org) as HoldRequest));
        const accounts = await run(HOLD, [orgs, json, holder, ttlMs, usdIfNew]);
        if (!accounts) return undefined;
        const credits = new Map<string, OrgCredit>();
        for (const account of accounts) {
          const request = requestOf.get(account.org as string) as HoldRequest;
          const credit = creditOf(request, account, othersHolds(account, holder));
          if (credit.usd || credit.balance !== undefined) credits.set(request.org, credit);
        }
        return credits;
      });
    },

    record: (entries) =>
      aroundLocks(
        entries.map(({ row }) => row.org),
        (orgs) => {
          const free = new Set(orgs);
          const theirs = entries.filter(({ row }) => free.has(row.org));
          return charge(orgs, theirs);
        },
      ),
  };
}

/** Null for a request with no cap. */
function usdOfNewAccount(request: HoldRequest): number | null {
  return request.usd ? grantOf(request, creditOf(request, NO_ACCOUNT, [])).picoUsd : null;
}

/** A cap of `Infinity` becomes null in JSON. */
function fieldsOf({ keep, want, usd }: HoldRequest): Record<string, number> {
  if (!usd) return { keep, want, keep_usd: 0, want_usd: 0 };
  const { firstDay, nextDay } = monthOf(usd.today);
  const caps = { day_cap: usd.caps.day, month_cap: usd.caps.month };
  const period = { today: usd.today, first_day: firstDay, next_day: nextDay };
  return { keep, want, keep_usd: usd.keep, want_usd: usd.want, ...caps, ...period };
}
