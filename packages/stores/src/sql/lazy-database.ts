import { type Database, isStoreDisabled } from '../database/database';
import { migrate } from '../schema/migrate';

/** A refusal is repeated without asking the database, for a time that doubles while the fault lasts. */
const FIRST_REFUSAL_MS = 1000;
const LONGEST_REFUSAL_MS = 8000;

type Work<Result> = (database: Database) => Promise<Result>;

export interface LazyDatabase {
  use<Result>(work: Work<Result>): Promise<Result>;
  /** For holds and charges. Once the database refuses one of them it refuses both, so that no answer goes unbilled. */
  useForBilling<Result>(work: Work<Result>): Promise<Result>;
  close(): Promise<void>;
}

interface Opening {
  readonly database: Promise<Database>;
  readonly running: Set<Promise<unknown>>;
  writable?: Promise<void> | undefined;
}

interface Refusal {
  readonly error: unknown;
  /** A database that opens and cannot be written can still be read. */
  readonly covers: 'everything' | 'billing';
  readonly lastsMs: number;
  readonly untilMs: number;
}

/** Connects and migrates on first use, and again after a failure, a refusal or a close. */
export function lazyDatabase(connect: () => Promise<Database>): LazyDatabase {
  let current: Opening | undefined;
  let refusal: Refusal | undefined;

  const connectAndMigrate = async (): Promise<Database> => {
    const database = await connect();
    await migrate(database).catch(async (error: unknown) => {
      await database.close();
      throw error;
    });
    return database;
  };

  const close = async (): Promise<void> => {
    const closing = current;
    current = undefined;
    if (!closing) return;
    // Another client may be in the middle of something.
    await Promise.allSettled(closing.running);
    await (await closing.database.catch(() => undefined))?.close();
  };

  const refuse = (error: unknown, covers: Refusal['covers']): void => {
    const nowMs = performance.now();
    const earlierMs = refusal && nowMs < refusal.untilMs + LONGEST_REFUSAL_MS ? refusal.lastsMs : 0;
    const lastsMs = Math.min(earlierMs * 2 || FIRST_REFUSAL_MS, LONGEST_REFUSAL_MS);
    refusal = { error, covers, lastsMs, untilMs: nowMs + lastsMs };
  };

  const run = async <Result>(opening: Opening, work: Work<Result>, isBilling: boolean): Promise<Result> => {
    let database: Database | undefined;
    try {
      database = await opening.database;
      if (isBilling) {
        opening.writable ??= database.checkWritable?.().catch((error: unknown) => {
          opening.writable = undefined;
          throw error;
        });
        await opening.writable;
      }
      return await work(database);
    } catch (error) {
      const isRefused = isStoreDisabled(error) && (isBilling || !database);
      if (current === opening && (isRefused || !database)) {
        if (isRefused) refuse(error, database ? 'billing' : 'everything');
        // A connection keeps the server and the settings that it began with, so only a new one sees the fault mended.
        close().catch(() => {});
      }
      throw error;
    }
  };

  const use = <Result>(work: Work<Result>, isBilling: boolean): Promise<Result> => {
    if (refusal && performance.now() < refusal.untilMs && (isBilling || refusal.covers === 'everything')) {
      return Promise.reject(refusal.error);
    }
    current ??= { database: connectAndMigrate(), running: new Set() };
    const { running } = current;
    const result = run(current, work, isBilling).finally(() => running.delete(result));
    running.add(result);
    return result;
  };

  return { use: (work) => use(work, false), useForBilling: (work) => use(work, true), close };
}
