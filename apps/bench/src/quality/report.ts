// What it costs to read quality and the review queue from a long log: the table in docs/performance.md.
import { fork } from 'node:child_process';
import { join } from 'node:path';
import { postgres } from '@decisions/sdk/postgres';
import { sqlite } from '@decisions/sdk/sqlite';
import pg from 'pg';
import { median, nextMessage, scratchFolder } from '../harness/harness';
import { formatNumber, printHeader, printLine } from '../harness/markdown';
import { addressAt, startPostgres } from '../harness/postgres-server';
import { writeLongLog } from './long-log';
import type { ReadCost, ReadName } from './reader';

const READS: readonly ReadName[] = ['quality', 'logs.answers', 'reviews.pending'];
const FIGURES: readonly (keyof ReadCost)[] = ['elapsedMs', 'longestStallMs', 'peakMb'];
const ROUNDS = 3;

export async function printQuality(): Promise<void> {
  const [file, address] = [join(scratchFolder(), 'log.db'), addressAt(startPostgres())];
  await Promise.all([writeLongLog(sqlite(file)), writeLongLog(postgres(address))]);
  await vacuum(address);
  printHeader(['Store', 'Read'], ['ms', 'Longest stall ms', 'Peak MB']);
  await printReads('SQLite', `sqlite:${file}`);
  await printReads('PostgreSQL', address);
}

/** As autovacuum would have in a month. Until then, PostgreSQL visits each row that it finds in an index. */
async function vacuum(address: string): Promise<void> {
  const client = new pg.Client(address);
  await client.connect();
  await client.query('VACUUM ANALYZE decisions_log').finally(() => client.end());
}

async function printReads(title: string, store: string): Promise<void> {
  for (const read of READS) {
    const costs: ReadCost[] = [];
    while (costs.length < ROUNDS)
      costs.push(await nextMessage(fork(new URL('reader.js', import.meta.url), [store, read])));
    const figures = FIGURES.map((figure) => formatNumber(median(costs.map((cost) => cost[figure]))));
    printLine([title, `\`${read}\``, ...figures]);
  }
}
