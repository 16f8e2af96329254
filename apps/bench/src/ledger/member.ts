// One process of the fleet, on the store that its argument names. It plays each load that it is sent.
import { setTimeout as sleep } from 'node:timers/promises';
import { createDecisions, type DecisionProvider, type ProviderReply } from '@decisions/sdk';
import { questionsOf, stateOf } from '../harness/workload';

export interface Load {
  /** Each call is for one of these, drawn at random. */
  readonly orgs: readonly string[];
  /** Gives each org caps that it never reaches. */
  readonly isCapped: boolean;
  /** Marks the rows of this load. */
  readonly agent: string;
  readonly perSecond: number;
  readonly seconds: number;
}

export interface Played {
  readonly calls: number;
  /** For each answer, the time since its call was due, less the provider's. */
  readonly addedMs: readonly number[];
  /** Until the last call ended, less the provider's time. */
  readonly elapsedMs: number;
}

const CAPS = { usdPerDay: 100, usdPerMonth: 1000 } as const;
const PROVIDER_MS = 250;
const REPLY: ProviderReply = {
  answers: {
    q0: { value: { type: 'odds', odds: 0.93 } },
    q1: {
      value: { type: 'choice', choice: 'billing', probabilities: { billing: 0.92, tech: 0.06, sales: 0.02 } },
      providerConfidence: 0.88,
    },
    q2: { value: { type: 'score', score: 1.1, probabilities: [0.1, 0.7, 0.2] }, providerConfidence: 0.55 },
  },
};

const simulated: DecisionProvider = {
  id: 'simulated',
  models: ['simulated-1'],
  price: { actions: 0.002, costUsd: () => 0.000016 },
  abilities: { questions: ['odds', 'choice', 'score'] },
  decide: () => sleep(PROVIDER_MS, REPLY),
};
const client = createDecisions({ providers: [simulated], store: process.argv[2] as string });
const questions = questionsOf('three');

/** An open loop: calls are due at random times, and each starts then, however many earlier ones still wait. */
async function play({ orgs, isCapped, agent, perSecond, seconds }: Load): Promise<Played> {
  const offsetsMs = Float64Array.from({ length: perSecond * seconds }, () => Math.random() * seconds * 1000).sort();
  const addedMs: number[] = [];
  const pending: Promise<unknown>[] = [];
  const startedAt = performance.now();
  for (const [call, offsetMs] of offsetsMs.entries()) {
    const dueAt = startedAt + offsetMs;
    while (performance.now() < dueAt) await sleep(Math.max(Math.ceil(dueAt - performance.now()), 1));
    const org = orgs[Math.floor(Math.random() * orgs.length)];
    const tenant = client.for({ org, agent, policy: isCapped ? CAPS : undefined });
    const answer = tenant.ask({ state: stateOf('three', call), questions });
    pending.push(answer.then(() => addedMs.push(performance.now() - dueAt - PROVIDER_MS), ignore));
  }
  await Promise.all(pending);
  return { calls: offsetsMs.length, addedMs, elapsedMs: performance.now() - startedAt - PROVIDER_MS };
}

/** A call that fails shows as one with no answer. */
function ignore(): void {}

process.on('message', async (load: Load) => process.send?.(await play(load)));
process.on('disconnect', () => process.exit());
await client.credits.balance();
process.send?.('ready');
