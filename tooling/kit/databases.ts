import { join } from 'node:path';
import Libsql from 'libsql';
import pg from 'pg';
import { onTestFinished, type TestContext } from 'vitest';
import { provided } from './provided';
import { temporaryFolder } from './run-node';

export interface TestDatabase {
  /** As `DECISIONS_STORE` takes it. */
  readonly address: string;
  /** Runs SQL behind the store's back. */
  execute(sql: string): Promise<void>;
  select(sql: string): Promise<Record<string, unknown>[]>;
}

export const SQL_KINDS = ['sqlite', 'postgres'] as const;

/** An empty database that goes away with the test. */
export async function emptyDatabase(kind: (typeof SQL_KINDS)[number], context: TestContext): Promise<TestDatabase> {
  if (kind === 'sqlite') {
    const path = join(temporaryFolder(), 'store.db');
    const open = (): Libsql.Database => new Libsql(path, { timeout: 10_000 });
    return {
      address: `sqlite:${path}`,
      execute: async (sql) => void open().exec(sql),
      select: async (sql) => open().prepare(sql).all() as Record<string, unknown>[],
    };
  }
  const server = provided('DECISIONS_TEST_POSTGRES', context);
  const name = `test_${crypto.randomUUID().replaceAll('-', '')}`;
  const address = new URL(name, server).href;
  await queryPostgres(server, `CREATE DATABASE ${name}`);
  onTestFinished(async () => void (await queryPostgres(server, `DROP DATABASE ${name} WITH (FORCE)`)));
  return {
    address,
    execute: async (sql) => void (await queryPostgres(address, sql)),
    select: (sql) => queryPostgres(address, sql),
  };
}

async function queryPostgres(connectionString: string, sql: string): Promise<Record<string, unknown>[]> {
  const client = new pg.Client({ connectionString });
  await client.connect();
  return (await client.query(sql).finally(() => client.end())).rows;
}
