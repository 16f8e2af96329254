import { type Database, type Queries, storeDisabled, type Transaction } from '../database/database';
import { queueBackfills } from './backfill';
import { MIGRATIONS, OPTIONAL_INDEXES } from './migrations';

/** An index built in the migration keeps writers waiting while it reads the whole log, so only a log this small gets one. */
const SMALL_LOG_ROWS = 20_000;

/** Brings the tables to the latest version in one transaction. A long log's rows are left to `startBackfill`. */
export async function migrate(database: Database): Promise<void> {
  if (await isCurrent(database)) return;
  const { dialect, lanes } = database;
  await lanes.log.transaction(async (transaction) => {
    await dialect.lockMigration?.(transaction);
    await transaction.query('CREATE TABLE IF NOT EXISTS decisions_schema (version INTEGER NOT NULL)');
    const version = await readVersion(transaction);
    if (version === MIGRATIONS.length) return;
    if (version === 0) await transaction.query('INSERT INTO decisions_schema (version) VALUES (0)');
    else await dialect.lockTables?.(transaction);
    for (const { apply } of MIGRATIONS.slice(version)) await apply(transaction, dialect);
    await transaction.query('UPDATE decisions_schema SET version = ?', [MIGRATIONS.length]);
    await queueBackfills(transaction, version, dialect);
    await indexSmallLog(transaction);
  });
}

/** Looking first needs no lock, and no right to create tables. */
async function isCurrent(database: Database): Promise<boolean> {
  try {
    return (await readVersion(database)) === MIGRATIONS.length;
  } catch (error) {
    // Only a missing table means an empty store. PostgreSQL has a code for that, and SQLite only a message.
    const { code, message } = Object(error);
    if (code === '42P01' || /no such table/.test(message)) return false;
    throw error;
  }
}

async function readVersion({ query }: Queries): Promise<number> {
  const version = Number((await query('SELECT version FROM decisions_schema'))[0]?.version ?? 0);
  if (version <= MIGRATIONS.length) return version;
  throw storeDisabled(
    `The store has schema version ${version}, which is newer than this release's ${MIGRATIONS.length}. Upgrade Decisions to use it.`,
  );
}

async function indexSmallLog({ query }: Transaction): Promise<void> {
  if ((await query(`SELECT 1 FROM decisions_log LIMIT 1 OFFSET ${SMALL_LOG_ROWS}`)).length > 0) return;
  for (const [name, definition] of Object.entries(OPTIONAL_INDEXES))
    await query(`CREATE INDEX IF NOT EXISTS ${name} ON ${definition}`);
}
