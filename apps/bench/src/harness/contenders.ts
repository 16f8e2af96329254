import type { DecisionOptions, DecisionQuestion, EndpointHealth } from '@decisions/sdk';
import { questionsOf, type WorkloadName } from './workload';

export interface Setup {
  readonly workload: WorkloadName;
  /** Without `/v1`. */
  readonly jevUrl: string;
  readonly openaiUrl: string;
  /** For each attempt. Absent, each client has its own default; `ai` has no such setting. */
  readonly timeoutMs?: number;
  /** This and the rest are for our SDK: the URL of another build of it. */
  readonly sdkUrl?: string;
  readonly store?: string;
  readonly options?: DecisionOptions<'jev' | 'openai'>;
}

export interface Ask {
  (state: Record<string, unknown>, images?: readonly string[]): Promise<unknown>;
  /** Only our SDK has breakers. */
  readonly health?: () => readonly EndpointHealth[];
}

const apiKey = 'simulated';

/** Each imports its library only when called, so that it alone is in the process. All keep their default settings. */
export const CONTENDERS = {
  async decisions({ workload, jevUrl, openaiUrl, timeoutMs, sdkUrl, store = 'memory', options }: Setup): Promise<Ask> {
    const sdk: typeof import('@decisions/sdk') = await (sdkUrl ? import(sdkUrl) : import('@decisions/sdk'));
    const { createDecisions, jev, openai } = sdk;
    const providers = [jev({ baseUrl: jevUrl, apiKey }), openai({ baseUrl: `${openaiUrl}/v1`, apiKey })];
    const client = createDecisions({ providers, store });
    await client.credits.add(1e6);
    const questions = questionsOf(workload);
    const settings = timeoutMs ? { timeoutMs, ...options } : options;
    const ask: Ask = (state, images) =>
      client.ask({ state, questions, images: images?.map((data) => ({ data, mimeType: 'image/png' })), ...settings });
    return Object.assign(ask, { health: () => client.health() });
  },

  async '@typesafe-ai/sdk'({ workload, jevUrl, timeoutMs }: Setup): Promise<Ask> {
    const { TypeSafeClient } = await import('@typesafe-ai/sdk');
    const client = new TypeSafeClient({ baseURL: jevUrl, apiKey, timeout: timeoutMs });
    const questions = withCriteria(workload, 'noul');
    return (state) => client.systemOne({ state, questions } as never);
  },

  async openai({ workload, openaiUrl, timeoutMs }: Setup): Promise<Ask> {
    const { default: OpenAI } = await import('openai');
    const client = new OpenAI({ baseURL: `${openaiUrl}/v1`, apiKey, timeout: timeoutMs });
    const questions = Object.entries(questionsOf(workload)).map(([name, question]) => ({
      name,
      ...forOpenAI(question),
    }));
    return (state, images) => {
      const text = JSON.stringify(state);
      const parts = images?.map((data) => ({ type: 'input_image', image_url: `data:image/png;base64,${data}` }));
      const input = parts ? [{ role: 'user', content: [{ type: 'input_text', text }, ...parts] }] : text;
      return client.decisions.create({ model: 'gpt-6-luna', input, questions } as never);
    };
  },

  async ai({ workload, jevUrl }: Setup): Promise<Ask> {
    const [{ experimental_decide: decide }, { createTypeSafeAi }] = await Promise.all([
      import('ai'),
      import('@ai-sdk/typesafe-ai'),
    ]);
    const model = createTypeSafeAi({ baseURL: `${jevUrl}/v1`, apiKey }).decisionModel('jev-latest');
    const questions = withCriteria(workload, 'boolean');
    return (state, images) => {
      const files = images?.map((data) => ({ type: 'file', mediaType: 'image/png', data }));
      return decide({ model, questions, state: files ? [{ type: 'json', value: state }, ...files] : state } as never);
    };
  },

  async 'undici floor'({ workload, jevUrl }: Setup): Promise<Ask> {
    const { Pool } = await import('undici');
    const { origin, pathname } = new URL(`${jevUrl}/v1/systemone`);
    const pool = new Pool(origin);
    const headers = { 'content-type': 'application/json', authorization: `Bearer ${apiKey}` };
    const questions = withCriteria(workload, 'noul');
    return (state) =>
      new Promise((resolve, reject) => {
        const chunks: Buffer[] = [];
        pool.dispatch(
          { path: pathname, method: 'POST', headers, body: JSON.stringify({ model: 'jev-latest', state, questions }) },
          {
            onRequestStart() {},
            onResponseData: (_, chunk) => void chunks.push(chunk),
            onResponseEnd: () => resolve(JSON.parse(Buffer.concat(chunks).toString())),
            onResponseError: (_, error) => reject(error),
          },
        );
      });
  },
};

export type ContenderName = keyof typeof CONTENDERS;
export type Entrant = readonly [name: ContenderName, setup: Setup];

/** The other clients that can run here. They all need Node 22. */
export const PEERS: readonly ContenderName[] =
  Number.parseInt(process.versions.node, 10) >= 22 ? ['@typesafe-ai/sdk', 'openai', 'ai'] : [];

/** Jev's form of the questions, which the AI SDK shares but for its name for yes-or-no. */
export function withCriteria(workload: WorkloadName, yesOrNo: string): Record<string, object> {
  const convert = (question: DecisionQuestion): object => {
    const { type, instructions } = question;
    if (type === 'odds') return { type: yesOrNo, instructions };
    return { type, instructions, criteria: type === 'choice' ? question.options : question.levels };
  };
  return Object.fromEntries(Object.entries(questionsOf(workload)).map(([id, question]) => [id, convert(question)]));
}

function forOpenAI(question: DecisionQuestion): object {
  const { type, instructions } = question;
  if (type === 'odds') return { type: 'predicate', instructions };
  if (type === 'score') return { type, instructions, levels: question.levels.map((label) => ({ label })) };
  const choices = Object.entries(question.options).map(([value, description]) => ({ value, description }));
  return { type, instructions, choices };
}
