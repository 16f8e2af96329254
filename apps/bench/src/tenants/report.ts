// What a quiet org loses, pays and waits while another floods the client that they share.
import { percentile, runChild, startProviders } from '../harness/harness';
import { formatNumber, printHeader, printLine } from '../harness/markdown';
import { addressAt, startPostgres } from '../harness/postgres-server';
import type { Pair } from '../harness/providers';
import { startDelayProxy } from '../ledger/delay-proxy';
import type { Played, Scene } from './neighbours';

const FLOODS: readonly (readonly [flood: Scene['flood'], title: string])[] = [
  ['none', 'Nothing'],
  ['live', '300 live calls a second'],
  ['batch', 'A batch at concurrency 1,000'],
];
const PAIR: Pair = { workload: 'three', latencyMs: 300 };
const STORE_DELAY_MS = 4;

export async function printTenants(): Promise<void> {
  const seconds = Number(process.env.DECISIONS_BENCH_SECONDS ?? 30);
  const store = addressAt(await startDelayProxy(startPostgres(), STORE_DELAY_MS));
  const quietColumns = ['Quiet calls', 'Lost', 'Actions an answer', 'p50 ms', 'p99 ms', 'p99 ÷ alone'];
  printHeader(['The other org sends'], [...quietColumns, "The other's answers a second", '`onError`']);
  let aloneMs: number | undefined;
  for (const [flood, title] of FLOODS) {
    const { quiet, floodAnswers, reports } = await play({ flood, seconds, store });
    const prices = quiet.flatMap(({ actions }) => actions ?? []);
    const durations = quiet.map(({ durationMs }) => durationMs);
    const p99Ms = percentile(durations, 99);
    aloneMs ??= p99Ms;
    printLine([
      title,
      formatNumber(quiet.length),
      formatNumber(quiet.length - prices.length),
      formatNumber(prices.reduce((total, price) => total + price, 0) / prices.length, 5),
      formatNumber(percentile(durations, 50)),
      formatNumber(p99Ms),
      formatNumber(p99Ms / aloneMs, 2),
      formatNumber(floodAnswers / seconds),
      formatNumber(reports),
    ]);
  }
}

async function play(scene: Omit<Scene, 'urls'>): Promise<Played> {
  const providers = await startProviders([PAIR]);
  return runChild<Played>('neighbours', { ...scene, urls: providers.first[0] }).finally(providers.stop);
}
