import { type ContenderName, PEERS, type Setup } from '../harness/contenders';
import type { FaultsBySide } from '../harness/faults';
import type { Arrivals } from './caller';

/** One client against its own pair of providers. It makes one row of the report. */
export interface Run {
  readonly title: string;
  /** Runs of one wave play side by side. Steady ones mostly wait, but a burst is bound by CPU and plays alone. */
  readonly wave: string;
  readonly client: ContenderName;
  readonly options?: Setup['options'];
  /** For each attempt. */
  readonly timeoutMs: number;
  readonly arrivals: Arrivals;
  readonly faults: FaultsBySide;
  readonly overTls?: boolean;
  /** The client's limit on open files. */
  readonly descriptors?: number;
}

const STEADY = { wave: 'steady', timeoutMs: 3000, arrivals: { calls: 1000, perSecond: 50, giveUpMs: 15_000 } } as const;
const ERROR_PERCENTS = [0, 30, 50, 70, 100];

/** Ours with `options`, then each peer with its default retries. */
function besidePeers(run: Omit<Run, 'client' | 'options'>, options?: Run['options']): Run[] {
  return [{ ...run, client: 'decisions', options }, ...PEERS.map((client) => ({ ...run, client }))];
}

export const SCENARIOS: Readonly<Record<string, readonly Run[]>> = {
  errors: ERROR_PERCENTS.flatMap((jev) =>
    ERROR_PERCENTS.map(
      (openai): Run => ({
        ...STEADY,
        title: `Jev fails ${jev}%, OpenAI ${openai}%`,
        // Two waves, so that neither fills a core.
        wave: jev <= 50 ? 'fewer errors' : 'more errors',
        client: 'decisions',
        faults: { first: { errorPercent: jev }, second: { errorPercent: openai } },
      }),
    ),
  ),
  retries: [0, 30].flatMap((errorPercent) =>
    besidePeers(
      { ...STEADY, title: `One provider, which fails ${errorPercent}%`, faults: { first: { errorPercent } } },
      { fallback: 'none', retries: 2 },
    ),
  ),
  hedge: besidePeers(
    { ...STEADY, title: '20% of requests hang', faults: { first: { hangPercent: 20 } } },
    { hedgeAfterMs: 500 },
  ),
  breaker: besidePeers({
    ...STEADY,
    title: 'Well for 10 s, then hangs for 10 s',
    arrivals: { ...STEADY.arrivals, calls: 400, perSecond: 20 },
    faults: { first: { hangsFromCall: 200 } },
  }),
  burst: besidePeers({
    title: '5,000 at once over TLS, 1,024 descriptors',
    wave: 'burst',
    timeoutMs: 10_000,
    arrivals: { calls: 5000, giveUpMs: 30_000 },
    faults: {},
    overTls: true,
    descriptors: 1024,
  }).map((run) => ({ ...run, wave: `burst of ${run.client}` })),
};
