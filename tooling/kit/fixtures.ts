// Synthetic questions, replies and clients that many tests share.
import type { DecisionError, DecisionProvider, ProviderReply } from '@decisions/protocol';
import { Decisions, jev, openai } from '@decisions/sdk';
import { type Handler, reply, serve } from './test-server';

export const state = { message: 'The kettle arrived cracked and I would like my money returned.' };

export const questions = {
  refund: Decisions.odds('Does the writer want money back?'),
  team: Decisions.choice('Who should take it?', { billing: 'Money', tech: 'Faults', sales: 'Plans' }),
  mood: Decisions.score('How upset is the writer?', ['calm', 'annoyed', 'angry']),
};

export const request = { state, questions };

/** One transparent pixel. */
export const image = {
  data: 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYAAAAAYAAjCB0C8AAAAASUVORK5CYII=',
  mimeType: 'image/png',
};

export const jevReply = {
  model: 'jev-1.14.0',
  answers: {
    refund: { type: 'noul', noul: 0.93 },
    team: {
      type: 'choice',
      choice: 'billing',
      confidence: 0.88,
      probabilities: { tech: 0.06, billing: 0.92, sales: 0.02 },
    },
    mood: { type: 'score', score: 1.1, confidence: 0.55, probabilities: { 0: 0.1, 1: 0.7, 2: 0.2 } },
  },
  usage: { input_tokens: 1000, output_tokens: 30 },
};

export const openaiReply = {
  model: 'gpt-6-luna',
  answers: [
    { type: 'predicate', name: 'refund', probability: 0.97 },
    {
      type: 'choice',
      name: 'team',
      choice: 'billing',
      confidence: 0.7,
      probabilities: [0.8, 0.15, 0.05].map((probability, at) => ({
        value: ['billing', 'tech', 'sales'][at],
        probability,
      })),
    },
    {
      type: 'score',
      name: 'mood',
      score: 1.5,
      confidence: 0.25,
      probabilities: [0, 0.5, 0.5].map((probability, value) => ({ value, label: `level ${value}`, probability })),
    },
  ],
  usage: {
    input_tokens: 2000,
    input_tokens_details: { cached_tokens: 1000, cache_write_tokens: 400 },
    output_tokens: 0,
  },
};

/** A server for Jev, OpenAI and OpenAI's EU host, and providers that point at them. */
export async function hosts(handlers: { jev?: Handler; openai?: Handler; eu?: Handler } = {}) {
  const servers = {
    jev: await serve(handlers.jev ?? reply(jevReply)),
    openai: await serve(handlers.openai ?? reply(openaiReply)),
    eu: await serve(handlers.eu ?? reply(openaiReply)),
  };
  const providers = [
    jev({ baseUrl: servers.jev.url, apiKey: 'jev-secret-key' }),
    openai({
      baseUrl: `${servers.openai.url}/v1`,
      euBaseUrl: `${servers.eu.url}/v1`,
      apiKey: 'openai-secret-key',
      zeroRetention: true,
    }),
  ] as const;
  /** The servers contacted since it was last called, once for each request. */
  const contacted = (): string[] =>
    Object.entries(servers).flatMap(([name, { requests }]) => requests.splice(0).map(() => name));
  return { ...servers, providers, contacted };
}

export function custom<const Id extends string>(
  id: Id,
  decide: DecisionProvider['decide'],
  actions = 0.002,
): DecisionProvider<Id> {
  return { id, models: [`${id}-1`], price: { actions }, abilities: { questions: ['odds', 'choice', 'score'] }, decide };
}

export const oneQuestion = { state: 'text', questions: { yes: Decisions.odds('Is it so?') } };

export function oddsReply(odds = 0.8): ProviderReply {
  return { answers: { yes: { value: { type: 'odds', odds } } } };
}

export function failure(call: Promise<unknown>): Promise<DecisionError> {
  return call.then(
    () => Promise.reject(new Error('The call was expected to fail.')),
    (error: DecisionError) => error,
  );
}
