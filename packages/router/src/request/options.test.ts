import { createRouter, defineDecision } from '@decisions/router';
import { expect, test } from 'vitest';
import { collect } from '../../../../tooling/fake-clock';
import { custom, oddsReply, oneQuestion } from '../../../../tooling/fixtures';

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
