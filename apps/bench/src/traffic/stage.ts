import type { ForkOptions } from 'node:child_process';
import { createCertificate } from '../harness/certificate';
import { scratchFolder, startChild, startProviders } from '../harness/harness';
import type { Pair, Urls } from '../harness/providers';
import type { Observed, Part } from './caller';
import type { Run } from './scenarios';

export interface Result extends Observed {
  readonly run: Run;
  /** All that reached either provider. */
  readonly requests: number;
}

const LATENCY_MS = 300;

/**
 * Starts one process of providers and one of callers, and gives a function that plays the runs side by side and then
 * stops both. TLS and the descriptor limit belong to a process, so the first run's apply to all.
 */
export async function stage(runs: readonly Run[]): Promise<() => Promise<Result[]>> {
  const { overTls, descriptors } = runs[0] as Run;
  const tls = overTls ? createCertificate(scratchFolder()) : undefined;
  const pairs = runs.map(({ faults }): Pair => ({ workload: 'three', latencyMs: LATENCY_MS, faults }));
  const providers = await startProviders(pairs, tls);
  const parts = runs.map((run, index) => partIn(run, providers.first[index] as Urls));
  const caller = await startChild<'play', Observed[]>('caller', parts, {
    env: { ...process.env, NODE_EXTRA_CA_CERTS: tls?.path },
    ...(descriptors && withDescriptorLimit(descriptors)),
  });

  return async () => {
    const observed = await caller.ask('play').finally(caller.stop);
    const requests = await providers.ask('count').finally(providers.stop);
    return runs.map((run, index) => ({ run, ...(observed[index] as Observed), requests: requests[index] as number }));
  };
}

function partIn({ client, options, timeoutMs, arrivals }: Run, { first, second }: Urls): Part {
  // A peer knows one provider, so it gets the first in whichever format it speaks.
  const openaiUrl = client === 'decisions' ? second : first;
  return { entrant: [client, { workload: 'three', jevUrl: first, openaiUrl, timeoutMs, options }], arrivals };
}

function withDescriptorLimit(limit: number): ForkOptions {
  return { execPath: 'sh', execArgv: ['-c', `ulimit -n ${limit} && exec "$0" "$@"`, process.execPath] };
}
