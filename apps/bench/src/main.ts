// Prints the table in docs/performance.md. Arguments pick measures by name.
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { CONTENDERS, type ContenderName, type Setup } from './contenders';
import { type Entrant, interleave, median, once, startServer, startWorker } from './harness';
import type { WorkloadName } from './workload';

const NAMES = Object.keys(CONTENDERS) as ContenderName[];

const server = await startServer();
const folder: string = mkdtempSync(join(tmpdir(), 'decisions-bench-'));

function setup(workload: WorkloadName, more: Partial<Setup> = {}): Setup {
  const url = `${server.url}/${workload}/quick`;
  return { workload, jevUrl: url, openaiUrl: url, ...more };
}

function everyone(workload: WorkloadName, more?: Partial<Setup>): Entrant[] {
  return NAMES.map((name) => [name, setup(workload, more)]);
}

function printRow(measure: string, figures: readonly (number | undefined)[], digits = 0): void {
  const cells = NAMES.map(
    (_, index) =>
      figures[index]?.toLocaleString('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits }) ?? '',
  );
  console.log(`| ${measure} | ${cells.join(' | ')} |`);
}

const MEASURES: Readonly<Record<string, () => Promise<void>>> = {
  async cpu() {
    for (const concurrency of [1, 64]) {
      const figures = await interleave(everyone('three'), { calls: 2000, concurrency }, 'cpuMicrosecondsPerCall');
      printRow(`CPU µs a call, 3 questions, concurrency ${concurrency}`, figures);
    }
  },
  async wide() {
    const figures = await interleave(everyone('wide'), { calls: 150, concurrency: 1 }, 'cpuMicrosecondsPerCall');
    printRow('CPU µs a call, 64 questions and 100 KB', figures);
  },
  async images() {
    const figures: (number | undefined)[] = [];
    for (const entrant of everyone('three', { options: { timeoutMs: 15_000 } })) {
      const takesImages = ['decisions', 'openai', 'ai'].includes(entrant[0]);
      figures.push(
        takesImages ? (await once(entrant, { calls: 64, concurrency: 64, withImages: true })).peakMegabytes : undefined,
      );
    }
    printRow('Peak MB, 64 calls at once with four 5 MB images', figures);
  },
  async outage() {
    const urls = { jevUrl: `${server.url}/three/hang`, openaiUrl: `${server.url}/three/slow` };
    const options = [{ timeoutMs: 200 }, { provider: 'openai' }] as const;
    const entrants = options.map((each): Entrant => ['decisions', setup('three', { ...urls, options: each })]);
    const [diverted, direct] = await interleave(entrants, { calls: 1, concurrency: 1 }, 'callsPerSecond', 201, 50);
    printRow('Median ms while Jev hangs, breaker open', [1000 / (diverted as number)], 1);
    printRow('Median ms, pinned to OpenAI (which takes 20 ms)', [1000 / (direct as number)], 1);
  },
  async sqlite() {
    const entrants = everyone('three', { store: `sqlite:${join(folder, 'store.db')}` });
    printRow(
      'Calls a second at concurrency 64; ours billed and logged in SQLite',
      await interleave(entrants, { calls: 2000, concurrency: 64 }, 'callsPerSecond'),
    );
  },
  async start() {
    const samples: number[][] = NAMES.map(() => []);
    for (let turn = 0; turn < 7; turn++) {
      for (const [index, entrant] of everyone('three').entries())
        samples[index]?.push((await once(entrant, { calls: 1, concurrency: 1 })).sinceImportMs);
    }
    printRow('Import and first answer, ms', samples.map(median));
  },
  async heap() {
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

try {
  const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(MEASURES);
  if (!wanted.every((name) => Object.hasOwn(MEASURES, name)))
    throw new Error(`The measures are ${Object.keys(MEASURES).join(', ')}.`);
  console.log(
    `Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}. Replies are simulated.\n`,
  );
  console.log(`| Measure | ${NAMES.join(' | ')} |\n| --- |${' ---: |'.repeat(NAMES.length)}`);
  for (const name of wanted) await MEASURES[name]?.();
} finally {
  server.stop();
  rmSync(folder, { recursive: true, force: true });
}
