// Times one read of the long log. Each has a process of its own, so that the peak of memory is its alone.
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { createDecisions } from '@decisions/sdk';
import { quality } from '@decisions/sdk/quality';
import { DECISION_NAME } from './long-log';

export type ReadName = keyof typeof READS;

export interface ReadCost {
  readonly elapsedMs: number;
  readonly longestStallMs: number;
  readonly peakMb: number;
}

const [store, name] = process.argv.slice(2) as [string, ReadName];
const client = createDecisions({ store });
const READS = {
  quality: (): Promise<unknown> => quality(client, DECISION_NAME),
  'logs.answers': (): Promise<unknown> => client.logs.answers({ decisionName: DECISION_NAME }),
  'reviews.pending': (): Promise<unknown> => client.reviews.pending({ decisionName: DECISION_NAME }),
};

await client.credits.balance();
const delays = monitorEventLoopDelay({ resolution: 1 });
delays.enable();
// The monitor sees a stall only between two of its ticks.
await sleep(5);
const startedAt = performance.now();
await READS[name]();
const elapsedMs = performance.now() - startedAt;
await sleep(5);
const cost: ReadCost = {
  elapsedMs,
  longestStallMs: delays.max / 1e6,
  peakMb: process.resourceUsage().maxRSS / 1024,
};
await client.close();
process.send?.(cost);
