import { jev } from '@decisions/jev';
import { createRouter, defineDecision } from '@decisions/router';
import { expect, test } from 'vitest';
import { actor, answers, collect } from '../../../../tooling/kit/fake-clock';
import { custom, oddsReply, oneQuestion } from '../../../../tooling/kit/fixtures';

const providers = [
  custom('mine', async ({ questions }) => ({ answers: { [Object.keys(questions)[0]]: oddsReply().answers.yes } })),
];
const client = createRouter({ providers });
const decision = { name: 'spam', questions: oneQuestion.questions };

/** Each place that takes a call's options. */
const places = {
  ask: (options) => client.ask({ ...oneQuestion, ...options }),
  askOne: (options) => client.ask('text', oneQuestion.questions.yes, options),
  run: (options) => client.run(decision, 'text', options),
  batch: (options) => collect(client.batch(decision, ['text'], options)),
  explain: async (options) => client.explain({ ...oneQuestion, ...options }),
  defineDecision: async (options) => defineDecision({ ...decision, ...options }),
  push: (options) => client.definitions.push({ ...decision, ...options }),
  defaults: async (defaults) => createRouter({ providers, defaults }),
};

const invalid = (text: string) => ({ code: 'decision_invalid', message: expect.stringContaining(text) });
const each = (name: string, values: unknown[]) => values.map((value) => [name, value]);

test.each([
  ...each('retries', [-1, 6, 1.5, Number.NaN, Number.POSITIVE_INFINITY, '2', true, null]),
  ...each('hedgeAfterMs', [-1, Number.NaN, Number.POSITIVE_INFINITY, '500', true, null]),
])('%s of %o is invalid everywhere, by name', async (name, value) => {
  for (const [place, give] of Object.entries(places)) {
    await expect(give({ [name]: value }), place).rejects.toMatchObject(invalid(name));
  }
});

test.each([...each('retries', [undefined, 0, 5]), ...each('hedgeAfterMs', [undefined, 0, 0.5, 60_000])])(
  '%s of %o is valid everywhere',
  async (name, value) => {
    for (const [place, give] of Object.entries(places)) {
      await expect(give({ [name]: value }), place).resolves.toBeDefined();
    }
  },
);

test.each([
  [{ retry: 1 }, 'the nearest known one is retries'],
  [{ hedgeAfter: 1 }, 'the nearest known one is hedgeAfterMs'],
])('%j names the option that was meant', async (options, text) => {
  await expect(places.ask(options)).rejects.toMatchObject(invalid(text));
});

test.each([
  ['fast', 'defaults'],
  [null, 'defaults'],
  [[], 'defaults'],
  [{ signal: new AbortController().signal }, 'signal'],
  [{ state: 'text' }, 'state'],
  [{ timeout: 5 }, 'the nearest known one is timeoutMs'],
  [{ minConfidence: 70 }, 'defaults.minConfidence'],
  [{ provider: 'other' }, 'defaults.provider'],
  [{ fallback: 'other' }, 'defaults.fallback'],
])('defaults of %j are refused when the client is made', async (defaults, text) => {
  await expect(places.defaults(defaults)).rejects.toMatchObject(invalid(text));
});

test('a whyDisabled that is no function is refused when the client is made', () => {
  expect(() => createRouter({ providers: [{ ...providers[0], whyDisabled: 'No key.' }] })).toThrow('whyDisabled');
});

test.each(['uncertain', 'context', 'user', 'temperature', 'prompt'])(
  '%s is unknown, and close to nothing',
  async (name) => {
    await expect(client.ask({ ...oneQuestion, [name]: 1 })).rejects.toThrow(
      `The request has an unknown field ${name}.`,
    );
    await expect(client.logs.list({ [name]: 1 })).rejects.toThrow(new RegExp(`unknown field ${name}\\.$`));
  },
);

test('limits.options raises the limit, and a call goes to a provider that takes so many', async () => {
  const options = (count: number) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`o${at}`, null]));
  const wide = (count: number) => ({ q: { type: 'choice', instructions: 'Which?', options: options(count) } });
  const decision = defineDecision({ name: 'wide', questions: wide(77) });
  const providers = [actor('few', answers(), { abilities: { questions: ['choice'], maxOptions: 26 } }).provider, jev()];
  const usual = createRouter({ providers });
  const refusal = /2 to 64 options, not 77.*limits.*--max-options/;
  await expect(usual.run(decision, 'text')).rejects.toThrow(refusal);
  await expect(usual.definitions.push(decision)).rejects.toThrow(refusal);
  await expect(usual.batch(decision, ['text']).next()).rejects.toThrow(refusal);

  const raised = createRouter({ providers, limits: { options: 300 } }).for({ org: 'acme' });
  const explain = (count: number, more = {}) => raised.explain({ state: '', questions: wide(count), ...more });
  expect([26, 27, 255].map((count) => explain(count).provider)).toEqual(['few', 'jev', 'jev']);
  expect(() => explain(256)).toThrow('jev takes at most 255 options, and q has 256');
  expect(() => explain(27, { provider: 'few' })).toThrow('provider is few, which takes at most 26 options');
  for (const bad of [1, 1.5, 5000, '255']) {
    expect(() => createRouter({ providers, limits: { options: bad } })).toThrow('options.limits.options');
  }
});
