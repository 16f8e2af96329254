import type { Query, Session } from '../database/database';
import { cancelStatement } from './cancel';
import { explainFault } from './faults';
import { type Connection, discard, ignoreError, type PostgresPool } from './pool';

/** The time limit frees an org's lock from a process that froze while holding it. */
export const BEGIN = "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '10s'";

const QUICK_MS = 3000;
const LONGEST_QUICK_MS = 12_000;
const PATIENT_MS = 60_000;
/** A limit that has grown stays so until the server has been quick for this long. */
const SLOW_SPELL_MS = 30_000;
/** A live server ends a cancelled statement within so many ticks. A spell in which our own thread is blocked counts as one. */
const CANCEL_TICKS = 10;
const TICK_MS = 100;

export type Pace = 'quick' | 'patient';

/** Lends a connection, on which each statement has a time limit. Default pace: `quick`. */
export type Lend = <Result>(work: (connection: Connection) => Promise<Result>, pace?: Pace) => Promise<Result>;

/**
 * A statement that runs out of time is cancelled, and the limit doubles in case the server is only slow. If even that gets
 * no reply, all the connections go, and not one per timeout: after a failover, they can be dead with no sign but silence.
 */
export function lenderOf(pool: PostgresPool): Lend {
  const inUse = new Set<(reason: Error) => void>();
  let grownLimitMs = QUICK_MS;
  let slowUntilMs = 0;

  const giveUp = (reason: Error): void => {
    // A pool lends its idle connections first, so borrowing that many takes exactly those.
    const { idleCount = 0 } = pool as { idleCount?: number };
    for (let count = 0; count < idleCount; count++) pool.connect().then(discard, ignoreError);
    for (const abandon of inUse) abandon(reason);
  };

  const inTime = async <Result>(connection: Connection, reply: Promise<Result>, pace: Pace): Promise<Result> => {
    const startMs = performance.now();
    const quickMs = startMs < slowUntilMs ? grownLimitMs : QUICK_MS;
    const limitMs = pace === 'quick' ? quickMs : PATIENT_MS;
    let overdue: Error | undefined;
    const cancel = (): void => {
      const reason = new Error(`PostgreSQL did not reply within ${limitMs} ms.`);
      overdue = reason;
      grownLimitMs = Math.min(limitMs * 2, LONGEST_QUICK_MS);
      slowUntilMs = performance.now() + SLOW_SPELL_MS;
      void cancelStatement(connection);
      let ticks = 0;
      timer = setInterval(() => ++ticks === CANCEL_TICKS && giveUp(reason), TICK_MS);
    };
    // If our own thread was blocked, the reply may be waiting. The second timer lets it be read first.
    let timer = setTimeout(() => {
      timer = setTimeout(cancel, 50);
    }, limitMs);
    const result = await reply.finally(() => {
      clearTimeout(timer);
      if (overdue) throw overdue;
    });
    if (pace === 'quick' && performance.now() - startMs > QUICK_MS) slowUntilMs = performance.now() + SLOW_SPELL_MS;
    return result;
  };

  const lend = async <Result>(work: (connection: Connection) => Promise<Result>, pace: Pace): Promise<Result> => {
    const connection = await pool.connect();
    connection.on('error', ignoreError);
    let abandon!: (reason: Error) => void;
    const abandoned = new Promise<never>((_, reject) => {
      abandon = reject;
    });
    let cancelling: Promise<void> | undefined;
    abandoned.catch(() => {
      cancelling = cancelStatement(connection);
    });
    inUse.add(abandon);
    try {
      const result = await work({
        query: (sql, values = []) => inTime(connection, Promise.race([connection.query(sql, values), abandoned]), pace),
      });
      connection.off('error', ignoreError);
      connection.release();
      return result;
    } catch (error) {
      if (cancelling) void cancelling.then(() => discard(connection));
      else discard(connection);
      throw error;
    } finally {
      inUse.delete(abandon);
    }
  };

  return (work, pace = 'quick') => lend(work, pace).catch(explainFault);
}

export function sessionOn(lend: Lend): Session {
  return {
    query: (sql, values) => lend((connection) => queryOn(connection)(sql, values)),
    transaction: (work) =>
      lend(async (connection) => {
        await connection.query(BEGIN);
        const result = await work({ query: queryOn(connection) });
        await connection.query('COMMIT');
        return result;
      }),
  };
}

function queryOn(connection: Connection): Query {
  return async (sql, values = []) => {
    let count = 0;
    const numbered = sql.replaceAll('?', () => `$${++count}`);
    return (await connection.query(numbered, [...values])).rows;
  };
}
