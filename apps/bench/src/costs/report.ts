// What a call costs the client, in CPU, memory and time: the first table in docs/performance.md.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type ContenderName, PEERS, type Setup } from '../harness/contenders';
import { type Entrant, interleave, median, once, startServer, startWorker } from '../harness/harness';
import { formatNumber, printHeader, printLine } from '../harness/markdown';
import type { WorkloadName } from '../harness/workload';

interface Table {
  readonly serverUrl: string;
  /** For scratch files. */
  readonly folder: string;
  setup(workload: WorkloadName, more?: Partial<Setup>): Setup;
  /** An entrant for each column. */
  everyone(workload: WorkloadName, more?: Partial<Setup>): Entrant[];
  printRow(measure: string, figures: readonly (number | undefined)[], digits?: number): void;
}

const MEASURES: Readonly<Record<string, (table: Table) => Promise<void>>> = {
  async cpu({ everyone, printRow }) {
    for (const concurrency of [1, 64]) {
      const figures = await interleave(everyone('three'), { calls: 2000, concurrency }, 'cpuMicrosecondsPerCall');
      printRow(`CPU µs a call, 3 questions, concurrency ${concurrency}`, figures);
    }
  },
  async wide({ everyone, printRow }) {
    const figures = await interleave(everyone('wide'), { calls: 150, concurrency: 1 }, 'cpuMicrosecondsPerCall');
    printRow('CPU µs a call, 64 questions and 100 KB', figures);
  },
  async images({ everyone, printRow }) {
    const figures: (number | undefined)[] = [];
    for (const entrant of everyone('three', { options: { timeoutMs: 15_000 } })) {
      const takesImages = ['decisions', 'openai', 'ai'].includes(entrant[0]);
      figures.push(
        takesImages ? (await once(entrant, { calls: 64, concurrency: 64, withImages: true })).peakMegabytes : undefined,
      );
    }
    printRow('Peak MB, 64 calls at once with four 5 MB images', figures);
  },
  async outage({ serverUrl, setup, printRow }) {
    const urls = { jevUrl: `${serverUrl}/three/hang`, openaiUrl: `${serverUrl}/three/slow` };
    const options = [{ timeoutMs: 200 }, { provider: 'openai' }] as const;
    const entrants = options.map((each): Entrant => ['decisions', setup('three', { ...urls, options: each })]);
    const [diverted, direct] = await interleave(entrants, { calls: 1, concurrency: 1 }, 'callsPerSecond', 201, 50);
    printRow('Median ms while Jev hangs, breaker open', [1000 / (diverted as number)], 1);
    printRow('Median ms, pinned to OpenAI (which takes 20 ms)', [1000 / (direct as number)], 1);
  },
  async sqlite({ folder, everyone, printRow }) {
    const entrants = everyone('three', { store: `sqlite:${join(folder, 'store.db')}` });
    printRow(
      'Calls a second at concurrency 64; ours billed and logged in SQLite',
      await interleave(entrants, { calls: 2000, concurrency: 64 }, 'callsPerSecond'),
    );
  },
  async start({ everyone, printRow }) {
    const samples: number[][] = everyone('three').map(() => []);
    for (let turn = 0; turn < 7; turn++) {
      for (const [index, entrant] of everyone('three').entries())
        samples[index]?.push((await once(entrant, { calls: 1, concurrency: 1 })).sinceImportMs);
    }
    printRow('Import and first answer, ms', samples.map(median));
  },
  async heap({ setup, printRow }) {
    const worker = startWorker(['decisions', setup('three')]);
    for (const [calls, total] of [
      [100_000, '100,000'],
      [900_000, '1,000,000'],
    ] as const) {
      printRow(
        `Heap MB after ${total} calls`,
        [(await worker.play({ calls, concurrency: 64, weighHeap: true })).heapMegabytes],
        1,
      );
    }
    worker.stop();
  },
};

export const COST_MEASURES: readonly string[] = Object.keys(MEASURES);

/** `otherBuilds` are paths of the SDK's `index.js`, each of which gets a column. */
export async function printCosts(measures: readonly string[], otherBuilds: readonly string[]): Promise<void> {
  const names: ContenderName[] = ['decisions', ...PEERS, 'undici floor'];
  const columns = [...names, ...otherBuilds];
  const server = await startServer();
  const table: Table = {
    serverUrl: server.url,
    folder: mkdtempSync(join(tmpdir(), 'decisions-bench-')),
    setup(workload, more) {
      const url = `${server.url}/${workload}/quick`;
      return { workload, jevUrl: url, openaiUrl: url, ...more };
    },
    everyone(workload, more) {
      const setup = table.setup(workload, more);
      return [
        ...names.map((name): Entrant => [name, setup]),
        ...otherBuilds.map((path): Entrant => ['decisions', { ...setup, sdkUrl: pathToFileURL(path).href }]),
      ];
    },
    printRow: (measure, figures, digits) =>
      printLine([measure, ...columns.map((_, index) => formatNumber(figures[index], digits))]),
  };
  try {
    printHeader(['Measure'], columns);
    for (const name of measures) await MEASURES[name]?.(table);
  } finally {
    server.stop();
    rmSync(table.folder, { recursive: true, force: true });
  }
}
