// One client that two orgs share. It plays the scene in its settings, and answers with what became of their calls.
import { setTimeout as sleep } from 'node:timers/promises';
import { createDecisions, defineDecision, jev, openai } from '@decisions/sdk';
import { readSettings, serve } from '../harness/child';
import type { Urls } from '../harness/providers';
import { openLoop, steadily } from '../harness/timing';
import { questionsOf, stateOf } from '../harness/workload';

export interface Scene {
  readonly flood: 'none' | 'live' | 'batch';
  readonly seconds: number;
  readonly store: string;
  readonly urls: Urls;
}

export interface QuietCall {
  /** Absent if the call was lost. */
  readonly actions: number | undefined;
  /** From when the call was due. */
  readonly durationMs: number;
}

export interface Played {
  readonly quiet: readonly QuietCall[];
  /** While the quiet org was calling. */
  readonly floodAnswers: number;
  /** How often `onError` was told. */
  readonly reports: number;
}

const QUIET_PER_SECOND = 10;
const FLOOD_PER_SECOND = 300;
const BATCH_CONCURRENCY = 1000;
/** Time for the flood to fill the queues. */
const HEAD_START_MS = 3000;

const { flood, seconds, store, urls } = readSettings<Scene>();
const settings = { apiKey: 'simulated', maxConnections: 32 };
let [count, floodAnswers, reports] = [0, 0, 0];
const client = createDecisions({
  providers: [jev({ ...settings, baseUrl: urls.first }), openai({ ...settings, baseUrl: `${urls.second}/v1` })],
  store,
  requireCredits: true,
  defaults: { cache: { ttlSeconds: 600 } },
  onError: () => void reports++,
});
// Each scene has orgs of its own, and so an empty cache.
const [quiet, loud] = [client.for({ org: `quiet-${flood}` }), client.for({ org: `loud-${flood}` })];
const decision = defineDecision({ name: 'triage', questions: questionsOf('three') });
const nextState = (): Record<string, unknown> => stateOf('three', count++);

function* endlessStates(): Generator<Record<string, unknown>> {
  for (;;) yield nextState();
}

const FLOODS: Readonly<Record<Scene['flood'], () => Promise<unknown>>> = {
  async none() {},
  live: () =>
    openLoop(Infinity, steadily(FLOOD_PER_SECOND), () =>
      loud.run(decision, nextState()).then(() => floodAnswers++, ignore),
    ),
  async batch() {
    for await (const { result } of loud.batch(decision, endlessStates(), { concurrency: BATCH_CONCURRENCY }))
      if (result) floodAnswers++;
  },
};

async function askQuietly(dueAt: number): Promise<QuietCall> {
  const result = await quiet.run(decision, nextState()).catch(ignore);
  return { actions: result?.actions, durationMs: performance.now() - dueAt };
}

/** A call that fails shows as one with no answer. */
function ignore(): undefined {}

for (const org of [quiet, loud]) await org.credits.add(1e6);
// Compiles the hot path and opens connections.
await Promise.all(Array.from({ length: 100 }, () => askQuietly(0)));
void FLOODS[flood]();
await sleep(HEAD_START_MS);
floodAnswers = 0;
const quietCalls = await openLoop(QUIET_PER_SECOND * seconds, steadily(QUIET_PER_SECOND), askQuietly);
serve({ floodAnswers, quiet: await Promise.all(quietCalls), reports } satisfies Played);
