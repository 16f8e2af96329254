import type { DecisionStore } from '@decisions/router';
import type { Database, ErrorListener, Lane, Session } from '../database/database';
import { sqlStore } from '../sql/store';
import { lenderOf, type Pace, sessionOn } from './connections';
import { postgresDialect } from './dialect';
import { checkEncoding, checkWritable } from './faults';
import { indexBuilder } from './indexes';
import { lanesOf } from './lanes';
import { postgresLedger } from './ledger';
import { postgresLog } from './log';
import { ignoreError, openPool, type PgDriver, type PostgresPool } from './pool';

export function storeOn(
  source: string | PostgresPool,
  importPg: () => Promise<PgDriver>,
  onError: ErrorListener,
): DecisionStore {
  const connect = async (): Promise<Database> => {
    if (typeof source !== 'string') return database(source);
    const pool = openPool(await importPg(), source);
    // Idle connections end at once. Waiting for the rest would mean waiting for an index.
    return database(pool, () => void pool.end().catch(ignoreError));
  };
  return sqlStore(connect, postgresLog, onError);
}

function database(pool: PostgresPool, endPool?: () => void): Database {
  const lend = lenderOf(pool);
  const session = sessionOn(lend);
  const sessionIn = (lane: Lane, pace?: Pace): Session =>
    sessionOn((work) => lanesOf(pool)[lane](() => lend(work, pace)));
  const indexes = indexBuilder(pool, session);
  return {
    ...session,
    lanes: {
      definitions: sessionIn('definitions'),
      cache: sessionIn('cache'),
      log: sessionIn('log', 'patient'),
      admin: sessionIn('admin'),
    },
    ledger: postgresLedger(lend),
    dialect: postgresDialect,
    buildIndexes: indexes.start,
    check: () => checkEncoding(session),
    checkWritable: () => checkWritable(session),
    async close() {
      indexes.stop();
      endPool?.();
    },
  };
}
