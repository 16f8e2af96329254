// Servers that a test may configure or break, and ways to get between a store and its server.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { onTestFinished, type TestContext, vi } from 'vitest';
import { provided } from './provided';
import { ROOT, runNode, temporaryFolder } from './run-node';

const freePort = async (): Promise<string> => (await runNode(['tooling/kit/free-port.mjs'])).stdout.trim();

export async function ownServer(context: TestContext): Promise<{ address: string; dataFolder: string }> {
  provided('DECISIONS_TEST_POSTGRES', context);
  const [folder, port] = [temporaryFolder(), await freePort()];
  const run = (action: string) => promisify(execFile)(join(ROOT, 'tooling/kit/postgres.sh'), [action, folder, port]);
  await run('start');
  // The test may have stopped it.
  onTestFinished(async () => void (await run('crash').catch(() => {})));
  return { address: `postgres://postgres@127.0.0.1:${port}/postgres`, dataFolder: join(folder, 'data') };
}

/** PgBouncer in transaction mode. Returns `address` as reached through it, with the password `right-password`. */
export async function throughPgBouncer(address: string, context: TestContext): Promise<string> {
  const program = provided('DECISIONS_TEST_PGBOUNCER', context);
  const [folder, port, url] = [temporaryFolder(), await freePort(), new URL(address)];
  chmodSync(folder, 0o755);
  writeFileSync(join(folder, 'users'), `"${url.username}" "right-password"\n`);
  const settings = [
    '[databases]',
    `${url.pathname.slice(1)} = host=${url.hostname} port=${url.port}`,
    `dropped = host=${url.hostname} port=${url.port}`,
    '[pgbouncer]',
    `listen_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\npool_mode = transaction`,
    `auth_type = scram-sha-256\nauth_file = ${join(folder, 'users')}`,
  ];
  writeFileSync(join(folder, 'pgbouncer.ini'), settings.join('\n'));
  // It refuses to run as root.
  const user = process.getuid?.() === 0 ? ['--user', 'postgres'] : [];
  const child = spawn(program, [...user, join(folder, 'pgbouncer.ini')], { stdio: ['ignore', 'ignore', 'pipe'] });
  onTestFinished(() => void child.kill('SIGKILL'));
  let log = '';
  child.stderr.on('data', (piece) => {
    log += piece;
  });
  await vi.waitUntil(() => log.includes('process up'), { timeout: 30_000 });
  return Object.assign(url, { host: `127.0.0.1:${port}`, password: 'right-password' }).href;
}

export interface Relay {
  readonly address: string;
  readonly counts: { accepted: number; open: number };
  /** The connections that exist go silent, and are never closed from this side. New ones work. */
  failOver(): void;
}

/** `delayMs` is added to each round trip. */
export async function relayTo(address: string, delayMs = 0): Promise<Relay> {
  const url = new URL(address);
  const target = { host: url.hostname, port: Number(url.port) };
  const pairs: { near: Socket; far: Socket; isDead: boolean }[] = [];
  const server = createServer({ allowHalfOpen: true }, (near) => {
    const pair = { near, far: connect(target).on('error', () => {}), isDead: false };
    pairs.push(pair);
    relay.counts.accepted++;
    relay.counts.open++;
    const forward = (data: Buffer) => pair.isDead || pair.far.write(data);
    near.on('error', () => {}).on('data', (data) => (delayMs ? setTimeout(forward, delayMs, data) : forward(data)));
    near.on('end', () => pair.isDead || near.destroy());
    near.on('close', () => {
      relay.counts.open--;
      pair.far.destroy();
    });
    pair.far.on('data', (data) => pair.isDead || near.write(data));
    pair.far.on('close', () => pair.isDead || near.end());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const { near } of pairs) near.destroy();
  });
  const relay: Relay = {
    address: Object.assign(url, { host: `127.0.0.1:${(server.address() as AddressInfo).port}` }).href,
    counts: { accepted: 0, open: 0 },
    failOver() {
      for (const pair of pairs) {
        pair.isDead = true;
        pair.far.destroy();
      }
    },
  };
  return relay;
}

/** A connection that lasts as long as the test, for holding a transaction open. */
export async function connectTo(address: string): Promise<pg.Client> {
  const client = new pg.Client(address).on('error', () => {});
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}
