// Times one read of the long log. Each has a process of its own, so that the peak of memory is its alone.
import { createDecisions } from '@decisions/sdk';
import { quality } from '@decisions/sdk/quality';
import { readSettings, serve } from '../harness/child';
import { timeWithStalls } from '../harness/timing';
import { DECISION_NAME } from './long-log';

export type ReadName = keyof typeof READS;

const [store, name] = readSettings<[string, ReadName]>();
const client = createDecisions({ store });
const READS = {
  quality: (): Promise<unknown> => quality(client, DECISION_NAME),
  'logs.answers': (): Promise<unknown> => client.logs.answers({ decisionName: DECISION_NAME }),
  'reviews.pending': (): Promise<unknown> => client.reviews.pending({ decisionName: DECISION_NAME }),
};

await client.credits.balance();
const { elapsedMs, longestStallMs } = await timeWithStalls(READS[name]);
const peakMb = process.resourceUsage().maxRSS / 1024;
await client.close();
serve([elapsedMs, longestStallMs, peakMb]);
