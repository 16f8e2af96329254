import { type Database, type Queries, storeDisabled } from './database';

/** Step N takes a database from version N to N + 1. A released step never changes: add another. */
const MIGRATIONS: readonly ((database: Database) => string[])[] = [
  ({ serialKey }) => [
    // A null balance is an org that has been seen, and never given credits.
    'CREATE TABLE decisions_accounts (org TEXT PRIMARY KEY, balance BIGINT)',
    `CREATE TABLE decisions_top_ups (
      org TEXT NOT NULL, top_up_key TEXT NOT NULL, micro_actions BIGINT NOT NULL, at_ms BIGINT NOT NULL,
      PRIMARY KEY (org, top_up_key))`,
    // The row itself is JSON in body. The other columns repeat what queries select on or add up.
    `CREATE TABLE decisions_log (
      seq ${serialKey}, decision_id TEXT NOT NULL UNIQUE, at_ms BIGINT NOT NULL, org TEXT NOT NULL, agent TEXT NOT NULL,
      provider TEXT, decision_name TEXT, error_code TEXT, cached INTEGER NOT NULL, input_tokens BIGINT,
      cost_usd DOUBLE PRECISION, micro_actions BIGINT NOT NULL, body TEXT NOT NULL)`,
    'CREATE INDEX decisions_log_by_agent ON decisions_log (org, agent, at_ms, seq)',
    'CREATE INDEX decisions_log_by_org ON decisions_log (org, at_ms, seq)',
    'CREATE INDEX decisions_log_by_seq ON decisions_log (org, seq)',
    `CREATE TABLE decisions_definitions (
      org TEXT NOT NULL, agent TEXT NOT NULL, name TEXT NOT NULL, version INTEGER NOT NULL,
      is_current INTEGER NOT NULL, pushed_at_ms BIGINT NOT NULL, body TEXT NOT NULL,
      PRIMARY KEY (org, agent, name, version))`,
    `CREATE TABLE decisions_cache (
      seq ${serialKey}, cache_key TEXT NOT NULL UNIQUE, expires_at_ms BIGINT NOT NULL, body TEXT NOT NULL)`,
    'CREATE INDEX decisions_cache_by_expiry ON decisions_cache (expires_at_ms)',
  ],
];

export async function migrate(database: Database): Promise<void> {
  await database.check?.();
  // Looking first needs no lock, and no right to create tables.
  if (isCurrent(await readVersion(database).catch(() => 0))) return;
  await database.transaction(async (transaction) => {
    if (database.migrationLock) await transaction.query(database.migrationLock);
    await transaction.query('CREATE TABLE IF NOT EXISTS decisions_schema (version INTEGER NOT NULL)');
    const version = await readVersion(transaction);
    if (isCurrent(version)) return;
    for (const statement of MIGRATIONS.slice(version).flatMap((step) => step(database)))
      await transaction.query(statement);
    await transaction.query('DELETE FROM decisions_schema');
    await transaction.query('INSERT INTO decisions_schema (version) VALUES (?)', [MIGRATIONS.length]);
  });
}

async function readVersion(queries: Queries): Promise<number> {
  const [row] = await queries.query('SELECT version FROM decisions_schema');
  return Number(row?.version ?? 0);
}

function isCurrent(version: number): boolean {
  if (version <= MIGRATIONS.length) return version === MIGRATIONS.length;
  throw storeDisabled(
    `The store has schema version ${version}, which is newer than this release's ${MIGRATIONS.length}. Upgrade Decisions to use it.`,
  );
}
