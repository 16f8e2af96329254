import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import pg from 'pg';
import { scratchFolder } from './harness';

/** From `dist`, where this runs. */
const KIT = fileURLToPath(new URL('../../../tooling/kit', import.meta.url));

export function addressAt(port: number): string {
  return `postgres://postgres@127.0.0.1:${port}/postgres`;
}

/** Starts a throwaway PostgreSQL with its default settings, and gives its port. It goes when this process does. */
export function startPostgres(): number {
  const folder = scratchFolder();
  const port = execFileSync(process.execPath, [join(KIT, 'free-port.mjs')], { encoding: 'utf8' }).trim();
  const control = (action: string): unknown => execFileSync(join(KIT, 'postgres.sh'), [action, folder, port]);
  try {
    control('start');
  } catch (cause) {
    throw new Error("This benchmark needs PostgreSQL's initdb and pg_ctl, and could not start it.", { cause });
  }
  process.prependOnceListener('exit', () => control('crash'));
  // The server is a daemon, and a signal would end this process without its exit listeners.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
  return Number(port);
}

export async function withConnection<Result>(
  address: string,
  work: (client: pg.Client) => Promise<Result>,
): Promise<Result> {
  const client = new pg.Client(address);
  await client.connect();
  return work(client).finally(() => client.end());
}
