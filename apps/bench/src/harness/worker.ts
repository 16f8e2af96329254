// One contender in a process of its own. It makes a round of calls for each message, and answers with what they cost.
import { readSettings, serve } from './child';
import { CONTENDERS, type Entrant } from './contenders';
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

const [name, setup] = readSettings<Entrant>();
const ask = await CONTENDERS[name](setup);
let count = 0;

async function play({ calls, concurrency, withImages, weighHeap }: Round): Promise<Cost> {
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

serve('ready', play);
