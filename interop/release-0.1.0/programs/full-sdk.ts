// Someone who uses the whole SDK, and tests their own code with doubles.
import {
  createDecisions,
  createGate,
  type DecisionClient,
  DecisionError,
  type DecisionResult,
  Decisions,
  defineDecision,
  type EndpointHealth,
  type Gate,
  jev,
  type LogRow,
  openai,
  type RoutingRule,
  type UsageRow,
} from '@decisions/sdk';
import { toAiSdk } from '@decisions/sdk/ai';
import { scripted, startSimulator } from '@decisions/sdk/testing';

// These stop compiling if a union grows.
const RULES: Record<RoutingRule, string> = {
  default: 'first',
  pinned: 'asked for',
  images: 'sees',
  region: 'near',
  zero_retention: 'forgets',
  fallback: 'second',
};
const LIGHTS: Record<EndpointHealth['state'], string> = { closed: 'green', half_open: 'amber', open: 'red' };

const triage = defineDecision({
  name: 'triage',
  questions: {
    refund: Decisions.odds('Refund?'),
    team: Decisions.choice('Which team?', { billing: 'Invoice payment', tech: 'App crash' }),
    mood: Decisions.score('How upset?', ['calm', 'angry']),
  },
  timeoutMs: 15_000,
});

function teamOf({ answers: { team } }: DecisionResult<typeof triage.questions>): 'billing' | 'tech' | 'nobody' {
  return team.type === 'choice' ? team.choice : 'nobody';
}

const outcomeOf = ({ error, cached, provider }: LogRow) => error?.code ?? (cached ? 'cached' : provider);
const callsIn = (usage: UsageRow[]) => usage.reduce((total, { calls }) => total + calls, 0);

function inOneRegion(inner: DecisionClient): DecisionClient {
  return {
    ...inner.for({ policy: { region: 'eu' } }),
    logs: { ...inner.logs, usage: (query) => inner.logs.usage(query) },
  };
}

async function useServices(): Promise<void> {
  const simulator = await startSimulator();
  const client = createDecisions({
    providers: [jev({ baseUrl: simulator.jev.baseUrl }), openai({ baseUrl: simulator.openai.baseUrl, apiKey: 'any' })],
    store: 'memory',
    org: 'acme',
    prices: { jev: { actions: 0.25 }, openai: { actions: 0.5 } },
  });
  await client.credits.add(10, { key: 'opening' });
  await client.definitions.publish('triage', (await client.definitions.push(triage)).version);

  for (const _ of ['paid', 'cached']) {
    const result = await client.run<typeof triage.questions>('triage', 'The app crash', { cache: { ttlSeconds: 60 } });
    console.log(teamOf(result), result.decisionVersion, result.cached, result.actions);
  }
  simulator.jev.fail('outage', 1);
  const second = await client.run(triage, { about: 'invoice payment' });
  console.log(teamOf(second), RULES[second.rule], second.fallback?.reason);
  for await (const { index, result, error } of client.batch(triage, ['invoice', 'crash'], { concurrency: 1 })) {
    console.log(index, error ? error.code : teamOf(result));
  }
  console.log(await client.run('absent', 'text').catch((error) => error instanceof DecisionError && error.status));
  console.log((await client.logs.list()).rows.map(outcomeOf).sort().join());
  console.log(await client.credits.balance(), callsIn(await client.logs.usage()));
  console.log(
    client.explain(triage, 'text').fallback,
    client.health().every(({ state }) => LIGHTS[state] === 'green'),
  );
  await client.close();
  await simulator.close();
}

async function useDoubles(): Promise<void> {
  const client = inOneRegion(createDecisions({ providers: [scripted({ answer: 0.95 })] }));
  const gate = createGate(client, { question: client.odds('Harmful?'), allowBelow: 0.1, denyAbove: 0.9 });
  const lenient: Gate = async () => ({ verdict: 'allow', answer: { type: 'odds', odds: 0 }, decisionId: 'dec_1' });
  console.log((await gate({ tool: 'delete' })).verdict, (await lenient('text')).verdict, toAiSdk(client).provider);

  const refused = { type: 'refused' } as const;
  const answers = { refund: refused, team: refused, mood: refused };
  console.log(
    teamOf({
      answers,
      provider: 'jev',
      rule: 'default',
      usage: {},
      actions: 0,
      durationMs: 1,
      cached: false,
      decisionId: 'dec_1',
    }),
  );
}

void useServices().then(useDoubles);
