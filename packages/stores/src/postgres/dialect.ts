import { DAY_MS } from '@decisions/router/internal';
import type { Dialect, Transaction } from '../database/database';
import { SPEND_DAYS } from '../schema/spend';
import { addToTotals, GROUP, GROUP_OF_ROW } from '../schema/totals';

/** A float that is cast to `numeric` keeps only 15 digits, so all but huge amounts go by way of `bigint`. */
const toPico = (column: string): string =>
  `CASE WHEN ${column} < 4000 THEN floor(${column} * 1e12 + 0.5)::bigint ELSE round(${column}::numeric * 1e12) END`;

const TODAY = `floor(extract(epoch FROM now()) * 1000 / ${DAY_MS})`;

/** The same as `withSpend`. The charge has locked these accounts already. */
const ADD_SPEND = `
  INSERT INTO decisions_accounts AS account (org, spend)
  SELECT org, jsonb_object_agg(day, pico_usd::text)::text FROM (
    SELECT org, at_ms / ${DAY_MS} AS day,
      sum(coalesce(${toPico('cost_usd')}, 0) + coalesce(${toPico('estimated_usd')}, 0)) AS pico_usd
    FROM changed WHERE cost_usd > 0 OR estimated_usd > 0 GROUP BY 1, 2
  ) AS added GROUP BY org
  ON CONFLICT (org) DO UPDATE SET spend = (
    SELECT jsonb_object_agg(key, pico_usd::text)::text FROM (
      SELECT key, sum(value::numeric) AS pico_usd
      FROM (SELECT * FROM jsonb_each_text(account.spend::jsonb) UNION ALL SELECT * FROM jsonb_each_text(excluded.spend::jsonb)) AS days
      WHERE key::int >= (SELECT least(min(day::int), ${TODAY}) - ${SPEND_DAYS} FROM jsonb_object_keys(excluded.spend::jsonb) AS day)
      GROUP BY key
    ) AS sums)`;

/** A group at a time, in the order in which a charge locks them. */
const NOTE_PRUNED = `
  FOR gone IN SELECT ${GROUP_OF_ROW}, max(at_ms) + 1 AS until_ms FROM changed GROUP BY 1, 2, 3, 4, 5 ORDER BY 1, 2, 3, 4, 5 LOOP
    UPDATE decisions_totals SET pruned_until_ms = gone.until_ms
    WHERE pruned_until_ms < gone.until_ms AND (${GROUP}) = (gone.org, gone.day, gone.agent, gone.provider, gone.decision_name);
  END LOOP`;

const DAY_AGO_MS = `(extract(epoch FROM now()) * 1000)::bigint - ${DAY_MS}`;

const KEEP_PRUNED_IDS = `
  DELETE FROM decisions_pruned WHERE decision_id = ANY(ARRAY(
    SELECT decision_id FROM decisions_pruned WHERE at_ms < ${DAY_AGO_MS} LIMIT 10000 FOR UPDATE SKIP LOCKED));
  INSERT INTO decisions_pruned SELECT decision_id, at_ms FROM changed WHERE at_ms >= ${DAY_AGO_MS} ON CONFLICT DO NOTHING`;

/** The code of the error that refuses rows which were written and pruned before. Its detail lists their ids, as JSON. */
export const ALREADY_PRUNED = 'DEC01';

/** It looks after the insert, so it also sees a prune that committed while the insert ran. */
const REFUSE_PRUNED = `
  SELECT json_agg(decision_id) INTO pruned FROM decisions_pruned WHERE decision_id = ANY(ARRAY(SELECT decision_id FROM changed));
  IF pruned IS NOT NULL THEN
    RAISE 'These calls were charged before, and their rows pruned.' USING ERRCODE = '${ALREADY_PRUNED}', DETAIL = pruned;
  END IF`;

const TRIGGERS = [
  {
    name: 'decisions_log_added',
    event: 'INSERT ON decisions_log REFERENCING NEW',
    body: `DECLARE pruned text; BEGIN ${REFUSE_PRUNED}; ${ADD_SPEND}; ${addToTotals('changed', { toPico })}; RETURN NULL; END`,
  },
  {
    name: 'decisions_log_pruned',
    event: 'DELETE ON decisions_log REFERENCING OLD',
    body: `DECLARE gone record; BEGIN ${KEEP_PRUNED_IDS}; ${NOTE_PRUNED}; RETURN NULL; END`,
  },
] as const;

/** Whoever had the right on the left gets those on the right: to read usage, to erase, and to take a backfill's steps. */
const INHERITED_RIGHTS = [
  ['SELECT', 'decisions_log', 'SELECT ON decisions_totals'],
  ['UPDATE', 'decisions_log', 'INSERT, UPDATE, DELETE ON decisions_erasures'],
  ['UPDATE', 'decisions_schema', 'INSERT, UPDATE ON decisions_totals'],
] as const;

export const postgresDialect: Dialect = {
  toPico,
  // A write that is retried, or a crash, also leaves one.
  chanceGaps: 1,

  // The triggers run as the log's owner, so a role that may charge or prune needs no right on the totals.
  async keepTotals(transaction) {
    const { query } = transaction;
    const [log] = await query(
      "SELECT relowner::regrole::text AS owner FROM pg_class WHERE oid = 'decisions_log'::regclass",
    );
    for (const { name, event, body } of TRIGGERS) {
      // A function keeps its plans, and one made while a table was empty would go on to read all of it.
      await query(`CREATE OR REPLACE FUNCTION ${name}() RETURNS trigger LANGUAGE plpgsql
        SECURITY DEFINER SET search_path FROM CURRENT SET enable_seqscan = off AS $$ ${body} $$`);
      await query(
        `CREATE TRIGGER ${name} AFTER ${event} TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION ${name}()`,
      );
      await query(`REVOKE ALL ON FUNCTION ${name}() FROM PUBLIC`);
      await query(`ALTER FUNCTION ${name}() OWNER TO ${log?.owner}`);
    }
    for (const table of ['decisions_totals', 'decisions_erasures', 'decisions_pruned'])
      await query(`ALTER TABLE ${table} OWNER TO ${log?.owner}`);
    await inheritRights(transaction);
  },
};

async function inheritRights({ query }: Transaction): Promise<void> {
  // Any role that answers must see erasures, and the table holds only digests and times.
  await query('GRANT SELECT ON decisions_erasures TO PUBLIC');
  for (const [privilege, table, rights] of INHERITED_RIGHTS) {
    await query(`DO $$ DECLARE grantee_name text; BEGIN
      FOR grantee_name IN
        SELECT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
        FROM pg_class, aclexplode(relacl) WHERE oid = '${table}'::regclass AND privilege_type = '${privilege}'
      LOOP EXECUTE 'GRANT ${rights} TO ' || grantee_name; END LOOP; END $$`);
  }
}
