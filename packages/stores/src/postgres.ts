/// <reference path="./pg-copy.d.ts" />
import type { DecisionStore } from '@decisions/router';
import { driverFailure } from './drivers';
import type { PgDriver, PostgresPool } from './postgres-pool';
import { postgresStore } from './postgres-store';

export type { PostgresPool };

/** A store that a fleet can share. Give it a URL, for which it needs the `pg` package, or a pool that stays yours. */
export function postgres(source: string | PostgresPool): DecisionStore {
  return postgresStore(source, importPg);
}

/** The name is a literal, so that a bundler carries the driver. Inside a `try`, it lets a missing one pass. */
async function importPg(): Promise<PgDriver> {
  try {
    return (await import('pg')).default;
  } catch (cause) {
    // pg calls `require` for Node's modules, and esbuild's ES modules have none. The build compiles in a copy of pg
    // under this other name, which does without.
    if (String(cause).includes('Dynamic require of')) return (await import('pg/lib/index.js')).default;
    throw driverFailure('pg', cause);
  }
}
