// One process of the fleet, on the store that its settings name. It plays each load that it is sent.
import { setTimeout as sleep } from 'node:timers/promises';
import { createDecisions, type DecisionProvider, type ProviderReply } from '@decisions/sdk';
import { readSettings, serve } from '../harness/child';
import { openLoop, timeMs } from '../harness/timing';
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
const client = createDecisions({ providers: [simulated], store: readSettings<string>() });
const questions = questionsOf('three');

/** Calls are due at random times. One that fails shows as one with no answer. */
async function play({ orgs, isCapped, agent, perSecond, seconds }: Load): Promise<Played> {
  const calls = perSecond * seconds;
  const offsetsMs = Float64Array.from({ length: calls }, () => Math.random() * seconds * 1000).sort();
  const addedMs: number[] = [];
  const start = async (dueAt: number, call: number): Promise<void> => {
    const org = orgs[Math.floor(Math.random() * orgs.length)];
    const tenant = client.for({ org, agent, policy: isCapped ? CAPS : undefined });
    const answer = await tenant.ask({ state: stateOf('three', call), questions }).catch(() => undefined);
    if (answer) addedMs.push(performance.now() - dueAt - PROVIDER_MS);
  };
  const elapsedMs = await timeMs(async () =>
    Promise.all(await openLoop(calls, (call) => offsetsMs[call] as number, start)),
  );
  return { calls, addedMs, elapsedMs: elapsedMs - PROVIDER_MS };
}

await client.credits.balance();
serve('ready', play);
