import { setTimeout as sleep } from 'node:timers/promises';
import { storeDisabled, type Transaction } from '../database/database';
import { hasCode, LOCK_NOT_AVAILABLE } from './faults';

/** Any number will do, so long as every release uses the same. */
const MIGRATION_LOCK = 7_310_003_412_559;
/** The whole fleet queues behind a lock that we wait for. So each wait is short, with a longer pause after it. */
const LOCK_WAITS_MS: readonly number[] = [100, 200, 400, 800];
/** In the order in which writers take them. */
const ALTERED_TABLES = 'decisions_schema, decisions_accounts, decisions_log, decisions_definitions';
const PAUSE_FACTOR = 3;

export async function lockMigration({ query }: Transaction): Promise<void> {
  const [foreign] = await query(
    `SELECT relowner::regrole::text AS owner FROM pg_class
      WHERE oid = to_regclass('decisions_log') AND NOT pg_has_role(relowner, 'USAGE')`,
  );
  if (foreign) {
    throw storeDisabled(
      `The store's tables need an upgrade, which only their owner can make. Run "decisions usage --store URL" once from this release, with a URL for the role ${foreign.owner}. No new grants are needed.`,
    );
  }
  await query("SET LOCAL lock_timeout = '5s'");
  await query(`SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
  // What is new goes beside the log, even if another schema comes first in this role's path. Functions keep this path.
  await query(`SELECT set_config('search_path', home || ', pg_temp', true)
      FROM coalesce((SELECT relnamespace::regnamespace::text FROM pg_class WHERE oid = to_regclass('decisions_log')),
        quote_ident(current_schema())) AS home WHERE home IS NOT NULL`);
}

export async function lockTables({ query }: Transaction): Promise<void> {
  // This lock stops no reader or writer. It evicts autovacuum, which only yields to a wait of over a second.
  await query(`LOCK TABLE ${ALTERED_TABLES} IN SHARE UPDATE EXCLUSIVE MODE`);
  await query('SAVEPOINT unlocked');
  for (const waitMs of LOCK_WAITS_MS) {
    try {
      await query(`SET LOCAL lock_timeout = ${waitMs}`);
      await query(`LOCK TABLE ${ALTERED_TABLES} IN ACCESS EXCLUSIVE MODE`);
      return;
    } catch (error) {
      if (!hasCode(error, LOCK_NOT_AVAILABLE)) throw error;
      await query('ROLLBACK TO unlocked');
      await sleep(waitMs * PAUSE_FACTOR);
    }
  }
  throw new Error("a long transaction is using the store's tables, and their upgrade is waiting for it to end.");
}
