import { type Database, type Queries, storeDisabled, type Transaction } from '../database/database';
import { ADDED_INDEXES, ADDITIONS, BASE_VERSION, baseTables } from './migrations';

/** An index built in the migration keeps writers waiting while it reads the whole log, so only a log this small gets one. */
const SMALL_LOG_ROWS = 20_000;

export async function migrate(database: Database): Promise<void> {
  const { migration, patient = database } = database;
  await database.check?.();
  if (!(await isCurrent(database))) {
    await patient.transaction(async (transaction) => {
      await migration?.begin(transaction);
      await createBase(database, transaction);
      await applyAdditions(database, transaction);
    });
  }
  await migration?.buildIndexes();
}

/** Looking first needs no lock, and no right to create tables. */
async function isCurrent(database: Database): Promise<boolean> {
  try {
    return (await hasBase(database)) && (await readVersion(database, 'decisions_additions')) >= ADDITIONS.length;
  } catch (error) {
    // PostgreSQL's code, or SQLite's words. An outage must not pass for this, or a role would be told to upgrade.
    const { code, message } = Object(error);
    if (code === '42P01' || /no such table/.test(message)) return false;
    throw error;
  }
}

async function createBase(database: Database, transaction: Transaction): Promise<void> {
  await transaction.query('CREATE TABLE IF NOT EXISTS decisions_schema (version INTEGER NOT NULL)');
  if (await hasBase(transaction)) return;
  for (const statement of baseTables(database)) await transaction.query(statement);
  await writeVersion(transaction, 'decisions_schema', BASE_VERSION);
}

async function applyAdditions({ migration }: Database, transaction: Transaction): Promise<void> {
  await transaction.query(
    'CREATE TABLE IF NOT EXISTS decisions_additions (version INTEGER NOT NULL, indexing_until_ms BIGINT)',
  );
  const steps = ADDITIONS.slice(await readVersion(transaction, 'decisions_additions'));
  if (steps.length === 0) return;
  await migration?.beforeAdditions(transaction);
  for (const statement of steps.flat()) await transaction.query(statement);
  const beyondSmall = await transaction.query(`SELECT 1 FROM decisions_log LIMIT 1 OFFSET ${SMALL_LOG_ROWS}`);
  if (beyondSmall.length === 0) {
    for (const [name, definition] of Object.entries(ADDED_INDEXES))
      await transaction.query(`CREATE INDEX IF NOT EXISTS ${name} ON ${definition}`);
  }
  await writeVersion(transaction, 'decisions_additions', ADDITIONS.length);
  await migration?.afterAdditions(transaction);
}

async function hasBase(queries: Queries): Promise<boolean> {
  const version = await readVersion(queries, 'decisions_schema');
  if (version <= BASE_VERSION) return version === BASE_VERSION;
  throw storeDisabled(
    `The store has schema version ${version}, which is newer than this release's ${BASE_VERSION}. Upgrade Decisions to use it.`,
  );
}

type VersionTable = 'decisions_schema' | 'decisions_additions';

async function readVersion(queries: Queries, table: VersionTable): Promise<number> {
  const [row] = await queries.query(`SELECT version FROM ${table}`);
  return Number(row?.version ?? 0);
}

async function writeVersion(transaction: Transaction, table: VersionTable, version: number): Promise<void> {
  await transaction.query(`DELETE FROM ${table}`);
  await transaction.query(`INSERT INTO ${table} (version) VALUES (?)`, [version]);
}
