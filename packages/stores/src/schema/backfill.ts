// Runs the migrations' backfills in steps. A step commits together with its progress, so any process can take the next.
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Database,
  type Dialect,
  isStoreDisabled,
  type Queries,
  storeDisabled,
  type Transaction,
} from '../database/database';
import { MIGRATIONS } from './migrations';
import { addOldSpend, readOldSpend } from './old-spend';

const STEP_ROWS = 250;
const RETRY_MS = 15_000;

/** A migration's version, and the highest `seq` that it has yet to cover. `decisions_schema.backfills` lists them. */
type Pending = readonly [version: number, lastSeq: number];

export interface Backfill {
  /** Takes steps until the whole log is up to date. */
  finish(): Promise<void>;
  /** Makes the spend of these orgs whole, without waiting for the rest. A role that may only bill can do it. */
  coverSpend(orgs: readonly string[]): Promise<void>;
  stop(): Promise<void>;
}

/** For the migrations after `fromVersion`. It also takes a first step for each, which is all that a short log needs. */
export async function queueBackfills(transaction: Transaction, fromVersion: number, dialect: Dialect): Promise<void> {
  const lastSeq = Number((await transaction.query('SELECT max(seq) AS seq FROM decisions_log'))[0]?.seq ?? 0);
  const added = MIGRATIONS.flatMap(({ backfill }, index): Pending[] =>
    backfill && index >= fromVersion ? [[index + 1, lastSeq]] : [],
  );
  await writePending(transaction, [...(await readPending(transaction)), ...added]);
  for (const _ of added) await takeStep(transaction, dialect);
}

/** Works in the background, for at most half of the time, and never keeps the process alive. */
export function startBackfill(database: Database): Backfill {
  const { dialect } = database;
  const session = database.lanes.log;
  let isDone = false;
  let isStopped = false;
  let running: Promise<void> | undefined;

  const checkAndStep = async (): Promise<void> => {
    // Looking first needs no right to write.
    isDone = (await readPending(session)).length === 0;
    if (!isDone) await session.transaction((transaction) => takeStep(transaction, dialect)).catch(explainRefusal);
  };
  const step = (): Promise<void> =>
    (running ??= checkAndStep().finally(() => {
      running = undefined;
    }));

  const covering = new Map<string, Promise<void>>();
  const coverSpendOf = async (orgs: readonly string[]): Promise<void> => {
    try {
      isDone ||= (await readPending(database)).length === 0;
      if (isDone) return;
      const spend = await readOldSpend(session, orgs, dialect);
      if (spend.size > 0) await database.transaction((transaction) => addOldSpend(transaction, spend));
    } catch (error) {
      for (const org of orgs) covering.delete(org);
      throw error;
    }
  };

  const runInBackground = async (): Promise<void> => {
    while (!isDone && !isStopped) {
      const startMs = performance.now();
      try {
        await step();
        await sleep(performance.now() - startMs, undefined, { ref: false });
      } catch (error) {
        // A role that may only bill leaves the work to others. Any other failure also reaches whoever calls `finish`.
        if (isStoreDisabled(error)) return;
        await sleep(RETRY_MS, undefined, { ref: false });
      }
    }
  };
  void runInBackground();

  return {
    async finish() {
      while (!isDone) {
        await step();
        // The pause lets other processes get SQLite's write lock.
        if (!isDone) await sleep(2);
      }
    },
    async coverSpend(orgs) {
      for (let start = 0; start < orgs.length && !isDone; start += STEP_ROWS) {
        const some = orgs.slice(start, start + STEP_ROWS);
        const unseen = some.filter((org) => !covering.has(org));
        if (unseen.length > 0) {
          const covered = coverSpendOf(unseen);
          for (const org of unseen) covering.set(org, covered);
        }
        await Promise.all(some.map((org) => covering.get(org)));
      }
    },
    async stop() {
      isStopped = true;
      await running?.catch(() => {});
    },
  };
}

async function takeStep(transaction: Transaction, dialect: Dialect): Promise<void> {
  const [first, ...rest] = await readPending(transaction, dialect.rowLock);
  if (!first) return;
  const [version, lastSeq] = first;
  const [edge] = await transaction.query(
    `SELECT seq FROM decisions_log WHERE seq <= ? ORDER BY seq DESC LIMIT 1 OFFSET ${STEP_ROWS}`,
    [lastSeq],
  );
  const afterSeq = Number(edge?.seq ?? 0);
  await MIGRATIONS[version - 1]?.backfill?.(transaction, [afterSeq, lastSeq], dialect);
  await writePending(transaction, edge ? [[version, afterSeq], ...rest] : rest);
}

async function readPending({ query }: Queries, lock = ''): Promise<Pending[]> {
  const [schema] = await query(`SELECT version, backfills FROM decisions_schema ${lock}`);
  if (Number(schema?.version) > MIGRATIONS.length) throw storeDisabled('A newer release has upgraded the store.');
  return JSON.parse((schema?.backfills as string | null) ?? '[]');
}

async function writePending({ query }: Transaction, pending: readonly Pending[]): Promise<void> {
  await query('UPDATE decisions_schema SET backfills = ?', [JSON.stringify(pending)]);
}

function explainRefusal(error: unknown): never {
  if (!isStoreDisabled(error)) throw error;
  throw storeDisabled(
    `The log's older rows are not up to date yet, and this process may not update them. Run "decisions usage --store URL" once as the store's owner. ${(error as Error).message}`,
  );
}
