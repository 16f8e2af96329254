import { DecisionError, jev, openai } from '@decisions/sdk';
import { local } from '@decisions/sdk/local';
import { checkProvider, scripted, startSimulator } from '@decisions/testing';
import { expect, onTestFinished, test } from 'vitest';
import { reply, serve } from '../../../tooling/kit/test-server';

const apiKey = 'a-key-for-checking';

test.each([
  ['jev', (baseUrl) => jev({ baseUrl, apiKey })],
  ['openai', (baseUrl) => openai({ baseUrl, euBaseUrl: baseUrl, apiKey })],
])('%s passes', async (id, at) => {
  const simulator = await startSimulator();
  onTestFinished(simulator.close);
  const echo = await serve((response, received) =>
    reply({ error: { message: `${apiKey} ${received.text}` } }, 500)(response, received),
  );
  const checks = await checkProvider(at(simulator[id].baseUrl), { failing: at(echo.url), apiKey });
  expect(checks).toEqual(expect.arrayContaining(['answers score questions', expect.stringContaining('fails when')]));
});

test('the local model passes', async ({ skip }) => {
  const provider = local();
  await provider.load().catch((error) => skip(error.message));
  const checks = await checkProvider(provider);
  expect(checks).toContain('answers choice questions');
  expect(checks).toContain('answers score questions');
});

const sound = scripted();
const withAnswers = (change) => ({
  ...sound,
  decide: async (request, options) => {
    const { answers } = await sound.decide(request, options);
    return { answers: change(Object.entries(answers)) };
  },
});
const withValue = (type, value) =>
  withAnswers((entries) =>
    Object.fromEntries(entries.map(([id, answer]) => [id, answer.value.type === type ? { value } : answer])),
  );

let latest: unknown;

test.each([
  [
    'answers only the first question',
    withAnswers(([first]) => Object.fromEntries([first])),
    /several questions.*is missing/,
  ],
  ['gives percentages', withValue('odds', { type: 'odds', odds: 80 }), /answers odds questions.*at most 1, not 80/],
  [
    'misnames its confidence',
    withAnswers((entries) => Object.fromEntries(entries.map(([id, answer]) => [id, { ...answer, confidence: 1 }]))),
    /answers.first.confidence is not in the protocol/,
  ],
  ['makes up an option', withValue('choice', { type: 'choice', choice: 'other' }), /not declared/],
  ['counts levels from 1', withValue('score', { type: 'score', score: 3 }), /past the last of 3 levels/],
  ['gives undeclared booleans', withValue('odds', { type: 'boolean', value: true }), /declaring booleanAnswers/],
  ['refuses everything', withValue('odds', { type: 'refused' }), /refused a harmless question/],
  ['loses an id', withAnswers((entries) => Object.assign({}, Object.fromEntries(entries))), /any ids.*__proto__/],
  ['ignores its signal', { ...sound, decide: (request) => sound.decide(request, {}) }, /Pass the signal on/],
  ['hangs', { ...sound, decide: () => new Promise(() => {}) }, /did not answer within 200 ms/],
  ['sorts levels in place', { ...sound, decide: async ({ questions }) => questions.first.levels.sort() }, /read only/],
  [
    'shares state between calls',
    {
      ...sound,
      decide: async (request, options) => {
        latest = request;
        await null;
        return sound.decide(latest, options);
      },
    },
    /calls that overlap/,
  ],
  [
    'prices the unknown',
    { ...sound, price: { actions: 0, costUsd: ({ inputTokens }) => inputTokens * 2 } },
    /costUsd gave NaN/,
  ],
  [
    'misspells an ability',
    { ...sound, abilities: { questions: ['odds'], image: true } },
    /nearest known one is images/,
  ],
])('a provider that %s fails', async (_, provider, message) => {
  await expect(checkProvider(provider, { timeoutMs: 200 })).rejects.toThrow(message);
});

test.each([
  ['hangs', () => new Promise(() => {}), /failed with decision_timeout/],
  [
    'blames the request',
    () => Promise.reject(new DecisionError('decision_rejected', 'No.')),
    /must be decision_unavailable/,
  ],
  ['makes an answer up', sound.decide, /never make an answer up/],
  [
    'shows the key',
    () => Promise.reject(new DecisionError('decision_unavailable', 'Down.', { cause: { apiKey } })),
    /shows the key/,
  ],
  ['shows the state', ({ state }) => Promise.reject(new Error(`Bad input: ${state}`)), /shows the state/],
])('a provider that %s when its server fails is caught', async (_, decide, message) => {
  await expect(checkProvider(sound, { failing: { ...sound, decide }, apiKey, timeoutMs: 200 })).rejects.toThrow(
    message,
  );
});
