// One contender in a process of its own. It makes a round of calls for each message, and answers with what they cost.
import { CONTENDERS, type ContenderName, type Setup } from './contenders';
import { largeImages, stateOf } from './workload';

export interface Round {
  readonly calls: number;
  readonly concurrency: number;
  readonly withImages?: boolean;
  readonly weighHeap?: boolean;
}

export interface Cost {
  readonly cpuMicrosecondsPerCall: number;
  readonly callsPerSecond: number;
  readonly peakMegabytes: number;
  readonly heapMegabytes: number;
}

const [name, setup]: [ContenderName, Setup] = JSON.parse(process.argv[2] as string);
const ready = CONTENDERS[name](setup);
let count = 0;

async function play({ calls, concurrency, withImages, weighHeap }: Round): Promise<Cost> {
  const ask = await ready;
  const images = withImages ? largeImages() : undefined;
  const last = count + calls;
  const cpuBefore = process.cpuUsage();
  const startedAt = performance.now();
  const lanes = Array.from({ length: concurrency }, async () => {
    while (count < last) await ask(stateOf(setup.workload, count++), images);
  });
  await Promise.all(lanes);
  const { user, system } = process.cpuUsage(cpuBefore);
  const endedAt = performance.now();
  if (weighHeap) globalThis.gc?.();
  return {
    cpuMicrosecondsPerCall: (user + system) / calls,
    callsPerSecond: (1000 * calls) / (endedAt - startedAt),
    peakMegabytes: process.resourceUsage().maxRSS / 1024,
    heapMegabytes: process.memoryUsage().heapUsed / 2 ** 20,
  };
}

process.on('message', async (round: Round) => process.send?.(await play(round)));
process.on('disconnect', () => process.exit());
