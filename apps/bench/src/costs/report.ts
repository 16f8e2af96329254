// What a call costs the client, in CPU, memory and time: the first table in docs/performance.md.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type ContenderName, type Entrant, PEERS, type Setup } from '../harness/contenders';
import { type Child, medians, scratchFolder, startChild, startProviders } from '../harness/harness';
import { formatNumber, printHeader, printLine } from '../harness/markdown';
import type { Pair, Urls } from '../harness/providers';
import type { Cost, Round } from '../harness/worker';

const PAIRS = {
  three: { workload: 'three' },
  wide: { workload: 'wide' },
  outage: { workload: 'three', latencyMs: 20, faults: { first: { hangsFromCall: 0 } } },
} as const satisfies Record<string, Pair>;

/** An entrant for each column, ours first. */
type Everyone = (pair: keyof typeof PAIRS, more?: Partial<Setup>) => [Entrant, ...Entrant[]];
type Row = readonly [measure: string, figures: readonly (number | undefined)[], digits?: number];

const MEASURES: Readonly<Record<string, (everyone: Everyone) => AsyncGenerator<Row>>> = {
  async *cpu(everyone) {
    for (const concurrency of [1, 64]) {
      const figures = await interleave(everyone('three'), { calls: 2000, concurrency }, 'cpuMicrosecondsPerCall');
      yield [`CPU µs a call, 3 questions, concurrency ${concurrency}`, figures];
    }
  },

  async *wide(everyone) {
    const figures = await interleave(everyone('wide'), { calls: 150, concurrency: 1 }, 'cpuMicrosecondsPerCall');
    yield ['CPU µs a call, 64 questions and 100 KB', figures];
  },

  async *images(everyone) {
    const round = { calls: 64, concurrency: 64, withImages: true };
    const figures: (number | undefined)[] = [];
    for (const entrant of everyone('three', { options: { timeoutMs: 15_000 } })) {
      const takesImages = ['decisions', 'openai', 'ai'].includes(entrant[0]);
      figures.push(takesImages ? (await interleave([entrant], round, 'peakMegabytes', 1, 0))[0] : undefined);
    }
    yield ['Peak MB, 64 calls at once with four 5 MB images', figures];
  },

  async *outage(everyone) {
    const options = [{ timeoutMs: 200 }, { provider: 'openai' }] as const;
    const entrants = options.map((each) => everyone('outage', { options: each })[0]);
    const [diverted, direct] = await interleave(entrants, { calls: 1, concurrency: 1 }, 'callsPerSecond', 201, 50);
    yield ['Median ms while Jev hangs, breaker open', [1000 / (diverted as number)], 1];
    yield ['Median ms, pinned to OpenAI (which takes 20 ms)', [1000 / (direct as number)], 1];
  },

  async *sqlite(everyone) {
    const entrants = everyone('three', { store: `sqlite:${join(scratchFolder(), 'store.db')}` });
    const figures = await interleave(entrants, { calls: 2000, concurrency: 64 }, 'callsPerSecond');
    yield ['Calls a second at concurrency 64; ours billed and logged in SQLite', figures];
  },

  async *heap(everyone) {
    const worker = await startWorker(everyone('three')[0]);
    let total = 0;
    for (const calls of [100_000, 900_000]) {
      const { heapMegabytes } = await worker.ask({ calls, concurrency: 64, weighHeap: true });
      total += calls;
      yield [`Heap MB after ${formatNumber(total)} calls`, [heapMegabytes], 1];
    }
    worker.stop();
  },
};

export const COST_MEASURES: readonly string[] = Object.keys(MEASURES);

/** `otherBuilds` are paths of the SDK's `index.js`, each of which gets a column. */
export async function printCosts(measures: readonly string[], otherBuilds: readonly string[]): Promise<void> {
  const others: ContenderName[] = [...PEERS, 'undici floor'];
  const columns = ['decisions', ...others, ...otherBuilds];
  const providers = await startProviders(Object.values(PAIRS));
  const everyone: Everyone = (pair, more) => {
    const { first, second } = providers.first[Object.keys(PAIRS).indexOf(pair)] as Urls;
    const setup: Setup = { workload: PAIRS[pair].workload, jevUrl: first, openaiUrl: second, ...more };
    return [
      ['decisions', setup],
      ...others.map((name): Entrant => [name, setup]),
      ...otherBuilds.map((path): Entrant => ['decisions', { ...setup, sdkUrl: pathToFileURL(path).href }]),
    ];
  };

  printHeader(['Measure'], columns);
  for (const name of measures) {
    for await (const [measure, figures, digits] of MEASURES[name]?.(everyone) ?? [])
      printLine([measure, ...columns.map((_, index) => formatNumber(figures[index], digits))]);
  }
  providers.stop();
}

function startWorker(entrant: Entrant): Promise<Child<Round, Cost>> {
  return startChild('worker', entrant, { execArgv: ['--expose-gc', '--max-old-space-size=8192'] });
}

/** Each entrant's median of `figure`. */
async function interleave(
  entrants: Entrant[],
  round: Round,
  figure: keyof Cost,
  rounds = 9,
  warmUps = 10,
): Promise<number[]> {
  const workers = await Promise.all(entrants.map(startWorker));
  const measures = workers.map((worker) => async () => (await worker.ask(round))[figure]);
  const figures = await medians(measures, rounds, warmUps);
  for (const worker of workers) worker.stop();
  return figures;
}
