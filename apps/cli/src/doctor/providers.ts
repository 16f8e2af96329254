import {
  createDecisions,
  type DecisionClient,
  type DecisionError,
  type DecisionProvider,
  jev,
  openai,
} from '@decisions/sdk';
import { counted, verdictOf } from '@decisions/sdk/internal';
import { local } from '@decisions/sdk/local';
import { estimate } from '../dataset/estimate';
import { labelText } from '../describe/label-text';
import { isSimulated } from '../describe/simulated';
import type { Config } from '../session/load-config';
import { loadLocalFor } from '../session/load-local';
import { namesLocal } from '../session/session';
import { dollars, say } from '../terminal/output';
import type { Check } from './check';
import { PROBES, type Probe, STATE } from './probes';
import { remedyFor } from './remedy';

const ALONE = { fallback: 'none', retries: 0, cache: { ttlSeconds: 0 } } as const;

interface Plan {
  readonly provider: DecisionProvider;
  readonly model: string | undefined;
  readonly probes: readonly Probe[];
  readonly costUsd: number | undefined;
}

export async function checkProviders(config: Config): Promise<Check[]> {
  const { defaults } = config;
  // These calls are no org's, and a cap would refuse to check a provider that has no price.
  const policy = { ...config.policy, usdPerDay: undefined, usdPerMonth: undefined };
  const listed: readonly DecisionProvider[] = config.providers ?? [jev(), openai()];
  const lacksLocal = namesLocal({ ...defaults }) && !listed.some(({ id }) => id === 'local');
  const providers = lacksLocal ? [...listed, local()] : listed;
  // Only to check the rest of the config, which would otherwise pass here and fail every other command.
  createDecisions({ ...config, providers, store: 'memory' });
  // In memory, so that nothing is logged or charged, and a broken store cannot fail a provider's check.
  const client = createDecisions({ providers, defaults, policy, store: 'memory', onError: () => {} });
  try {
    const plans = await Promise.all(providers.map((provider) => planFor(client, provider, config)));
    for (const plan of plans) if ('probes' in plan) say(describePlan(plan));
    const checks: Check[] = [];
    for (const plan of plans) checks.push(...('probes' in plan ? await carryOut(client, plan) : [plan]));
    if (checks.some(({ status }) => status !== 'skipped')) return checks;
    const remedy = 'Set TYPESAFE_API_KEY or OPENAI_API_KEY, or name your providers with --config.';
    return [...checks, { name: 'providers', status: 'failed', detail: 'No provider is configured.', remedy }];
  } finally {
    await client.close();
  }
}

/** What to ask, or why nothing can be. It does no I/O. */
async function planFor(client: DecisionClient, provider: DecisionProvider, config: Config): Promise<Plan | Check> {
  const { id: name, abilities } = provider;
  const probes = PROBES.filter(({ question }) => abilities.questions.includes(question.type));
  try {
    const questions = questionsOf(probes);
    const route = client.explain({ state: STATE, questions, provider: name, ...ALONE });
    const detail = provider.whyDisabled?.({ region: route.region });
    if (detail) {
      const isUnused = !config.providers && config.defaults?.provider !== name && /set \w+_API_KEY\.$/.test(detail);
      return { name, status: isUnused ? 'skipped' : 'failed', detail };
    }
    const states = probes.map(() => STATE);
    const { costUsd } = await estimate(states, questions, route, [provider]);
    return { provider, model: route.model, probes, costUsd };
  } catch (error) {
    const { code, message } = error as DecisionError;
    // The only rejection that a pinned provider can meet here is the policy's.
    return { name, status: code === 'decision_rejected' ? 'skipped' : 'failed', detail: message };
  }
}

function questionsOf(probes: readonly Probe[]): Record<string, Probe['question']> {
  return Object.fromEntries(probes.map(({ question }) => [question.type, question]));
}

function describePlan({ provider: { id }, model = 'its default model', probes, costUsd }: Plan): string {
  const cost = costUsd === undefined ? 'at a price that is not known' : `for about ${dollars(costUsd)}`;
  const count = counted(probes.length, 'small question');
  return `Will ask ${id} (${model}) ${count}, ${cost}. No credits are charged.`;
}

async function carryOut(client: DecisionClient, { provider, model, probes }: Plan): Promise<Check[]> {
  const checks: Check[] = [];
  for (const probe of probes) {
    const name = `${provider.id} ${probe.question.type}`;
    try {
      // Ahead of the call, whose timeout could not cover a download.
      await loadLocalFor([provider], { questions: questionsOf([probe]), model });
      checks.push({ name, ...(await ask(client, provider.id, probe)) });
    } catch (thrown) {
      const error = thrown as DecisionError;
      checks.push({ name, status: 'failed', detail: error.message, remedy: remedyFor(error) });
      // Any other fault would only repeat.
      if (error.code !== 'decision_rejected' && error.reason !== 'malformed_reply') break;
    }
  }
  return checks;
}

/** The client checks the reply's shape. None of the reply's own text is shown, not even its model, since it could echo a key. */
async function ask(client: DecisionClient, provider: string, probe: Probe): Promise<Omit<Check, 'name'>> {
  const { question: check, expected } = probe;
  const { answers, model, durationMs } = await client.ask({ state: STATE, questions: { check }, provider, ...ALONE });
  const verdict = verdictOf(answers.check);
  const simulated = isSimulated(model) || undefined;
  const said = verdict === undefined ? 'Refused' : `Answered "${labelText(verdict)}"`;
  if (verdict === expected) return { status: 'ok', detail: `${said} in ${Math.round(durationMs)} ms.`, simulated };
  return {
    status: 'failed',
    detail: `${said}, where the obvious answer is "${labelText(expected)}".`,
    remedy: 'Check which model is behind this provider, and measure it with decisions eval before relying on it.',
    simulated,
  };
}
