import type { DecisionStore } from '@decisions/router';
import { driverFailure } from '../database/drivers';
import type { PgDriver, PostgresPool } from './pool';
import { postgresStore } from './store';

export type { PostgresPool };

/** A store that a fleet can share. Give it a URL, for which it needs the `pg` package, or a pool that stays yours. */
export function postgres(source: string | PostgresPool): DecisionStore {
  return postgresStore(source, importPg);
}

/** The name is a literal, so that a bundler carries the driver. The `try` lets a bundle build without it. */
async function importPg(): Promise<PgDriver> {
  try {
    return (await import('pg')).default;
  } catch (cause) {
    throw driverFailure('pg', cause, 'a bundle that is an ES module needs --external:pg, or a createRequire banner');
  }
}
