import type { Ledger, Row } from '../database/database';
import { LOG_COLUMN_NAMES, LOG_COLUMNS } from '../schema/log-columns';
import { BEGIN, type Connections } from './connections';
import { explainMissingTable, hasCode } from './faults';

/** The server goes on with a statement that we have given up on. This ends its wait, so that they do not pile up. */
const LIMIT_LOCK_WAIT = "set_config('lock_timeout', '15s', true)";
const NOW_MS = '(extract(epoch FROM clock_timestamp()) * 1000)::bigint';

/**
 * The statement's snapshot is older than its wait for the locks, but a row that it locks is read afresh. So all that it
 * needs is in that row. The commit does not wait for the disk: a hold that a crash loses is soon stated again.
 */
const HOLD = `
  WITH locked AS (
    SELECT org, balance, holds, keep, want
    FROM unnest($1::text[], $2::numeric[], $3::numeric[]) WITH ORDINALITY AS request (org, keep, want, place)
    JOIN decisions_accounts AS account USING (org)
    WHERE balance IS NOT NULL AND (SELECT set_config('synchronous_commit', 'off', true) || ${LIMIT_LOCK_WAIT}) IS NOT NULL
    ORDER BY place FOR NO KEY UPDATE OF account
  ), granted AS (
    SELECT org, balance, holds, held_by_others, nullif(other_holds || CASE WHEN amount > 0
      THEN jsonb_build_object($4::text, jsonb_build_array(amount, ${NOW_MS} + $5::numeric)) ELSE '{}' END, '{}')::text AS new_holds
    FROM locked, LATERAL (
      SELECT coalesce(sum((value ->> 0)::numeric), 0) AS held_by_others, coalesce(jsonb_object_agg(key, value), '{}') AS other_holds
      FROM jsonb_each(holds::jsonb) WHERE key <> $4 AND (value ->> 1)::numeric > ${NOW_MS}
    ) AS others, LATERAL (SELECT keep + greatest(0, least(want, balance - held_by_others - keep)) AS amount) AS own
  ), saved AS (
    UPDATE decisions_accounts AS account SET holds = new_holds FROM granted
    WHERE account.org = granted.org AND new_holds IS DISTINCT FROM granted.holds
  )
  SELECT org, balance, held_by_others FROM granted`;

/**
 * `created` locks every account: `WHERE false` locks a row and leaves it free to be updated later in the statement.
 * Counting `created` makes all of that happen before any `seq` is drawn. The charge is an upsert because an UPDATE
 * would miss an account whose first top-up committed after the snapshot. Its `balance` column carries the charge.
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
export function postgresLedger(connections: Connections): Ledger {
  let needsTransaction = false;

  const run = async (sql: string, values: unknown[]): Promise<Row[]> => {
    const isWrapped = needsTransaction;
    try {
      return await connections.use(async (connection) => {
        if (isWrapped) await connection.query(BEGIN);
        const { rows } = await connection.query(sql, values);
        if (isWrapped) await connection.query('COMMIT');
        return rows;
      });
    } catch (error) {
      if (isWrapped || !hasCode(error, SERIALIZATION_FAILURE)) throw explainMissingTable(error);
      // A stricter default than read committed fails a statement that meets another writer. Only BEGIN can override it.
      needsTransaction = true;
      return run(sql, values);
    }
  };

  return {
    async hold({ holder, ttlMs, requests }) {
      const sorted = requests.toSorted((one, other) => (one.org < other.org ? -1 : 1));
      const columns = (['org', 'keep', 'want'] as const).map((field) => sorted.map((request) => request[field]));
      const rows = await run(HOLD, [...columns, holder, ttlMs]);
      return new Map(
        rows.map((row) => [
          row.org as string,
          { balance: Number(row.balance), heldByOthers: Number(row.held_by_others) },
        ]),
      );
    },

    async record(entries) {
      const orgs = [...new Set(entries.map(({ row }) => row.org))].sort();
      const rows = await run(RECORD, [orgs, ...LOG_COLUMNS.map(({ read }) => entries.map(read))]);
      return new Map(rows.map(({ org, balance }) => [org as string, Number(balance)]));
    },
  };
}
