import { DecisionError } from '@decisions/protocol';
import type { DecisionStore } from '@decisions/router';
import { lazyStore } from '../database/lazy-store';
import type { PgDriver, PostgresPool } from './pool';

/** `importPg` is called on first use, and only for a URL. */
export function postgresStore(source: string | PostgresPool, importPg: () => Promise<PgDriver>): DecisionStore {
  if (typeof source !== 'string' && typeof source?.connect !== 'function') {
    throw new DecisionError('decision_invalid', 'A PostgreSQL store needs a postgres:// URL or a pg pool.');
  }
  return lazyStore(async (onError) => (await import('./database')).storeOn(source, importPg, onError));
}
