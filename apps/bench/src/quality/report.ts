// What it costs to read quality and the review queue from a long log: the table in docs/performance.md.
import { join } from 'node:path';
import { postgres } from '@decisions/sdk/postgres';
import { sqlite } from '@decisions/sdk/sqlite';
import { median, runChild, scratchFolder } from '../harness/harness';
import { formatNumber, printHeader, printLine } from '../harness/markdown';
import { addressAt, startPostgres, withConnection } from '../harness/postgres-server';
import { writeLongLog } from './long-log';
import type { ReadName } from './reader';

const READS: readonly ReadName[] = ['quality', 'logs.answers', 'reviews.pending'];
const FIGURES: readonly string[] = ['ms', 'Longest stall ms', 'Peak MB'];
const ROUNDS = 3;

export async function printQuality(): Promise<void> {
  const [file, address] = [join(scratchFolder(), 'log.db'), addressAt(startPostgres())];
  await Promise.all([writeLongLog(sqlite(file)), writeLongLog(postgres(address))]);
  // As autovacuum would have in a month. Until then, PostgreSQL visits each row that it finds in an index.
  await withConnection(address, (client) => client.query('VACUUM ANALYZE decisions_log'));
  printHeader(['Store', 'Read'], FIGURES);
  for (const [title, store] of Object.entries({ SQLite: `sqlite:${file}`, PostgreSQL: address })) {
    for (const read of READS) {
      const rounds: number[][] = [];
      while (rounds.length < ROUNDS) rounds.push(await runChild('reader', [store, read]));
      const figures = FIGURES.map((_, place) => median(rounds.map((round) => round[place] as number)));
      printLine([title, `\`${read}\``, ...figures.map((figure) => formatNumber(figure))]);
    }
  }
}
