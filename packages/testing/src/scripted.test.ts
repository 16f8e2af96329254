import { createDecisions } from '@decisions/sdk';
import { scripted } from '@decisions/testing';
import { expect, test } from 'vitest';
import { failure, request, state } from '../../../tooling/kit/fixtures';

const ask = (...providers) => createDecisions({ providers }).ask(request);

test('a number or a label is a whole answer', async () => {
  const provider = scripted({ refund: 0.9, team: 'tech', mood: 'angry' });
  const { answers, model } = await ask(provider);
  expect(answers).toEqual({
    refund: { type: 'odds', odds: 0.9 },
    team: {
      type: 'choice',
      choice: 'tech',
      confidence: 1,
      probabilities: { billing: 0, tech: 1, sales: 0 },
      uncertain: false,
    },
    mood: {
      type: 'score',
      score: 2,
      level: 'angry',
      confidence: 1,
      probabilities: { calm: 0, annoyed: 0, angry: 1 },
      uncertain: false,
    },
  });
  expect(model).toBe('scripted-simulated');
  expect(provider.requests).toMatchObject([{ state }]);
});

test('what is left out is uncertain', async () => {
  expect((await ask(scripted())).answers).toMatchObject({
    refund: { odds: 0.5 },
    team: { confidence: 0, uncertain: true },
    mood: { score: 1, uncertain: true },
  });
});

test('an answer can be spelt out, or refused', async () => {
  const team = { choice: 'sales', probabilities: { sales: 0.6, tech: 0.4 } };
  const { answers } = await ask(scripted({ refund: { refused: true }, team, mood: { score: 0.25, confidence: 0.9 } }));
  expect(answers).toMatchObject({
    refund: { type: 'refused' },
    team: { choice: 'sales', confidence: 0.6, uncertain: true, probabilities: { billing: 0 } },
    mood: { level: 'calm', confidence: 0.9, probabilities: { calm: 0.75, annoyed: 0.25 } },
  });
});

test.each([
  ['timeout', 'decision_timeout', 'timeout'],
  ['outage', 'decision_unavailable', 'provider_error'],
])('%s fails, or falls back', async (script, code, reason) => {
  expect((await failure(ask(scripted(script)))).code).toBe(code);
  const result = await ask(scripted(script), scripted({}, { id: 'spare' }));
  expect(result).toMatchObject({ provider: 'spare', fallback: { from: 'scripted', reason } });
});

test('a function scripts each call', async () => {
  const { answers } = await ask(scripted(({ state }) => ({ refund: state.message.includes('money') ? 1 : 0 })));
  expect(answers.refund).toEqual({ type: 'odds', odds: 1 });
});

test.each([
  [{ team: 'legal' }, 'script.team must be "billing" or "tech" or "sales"'],
  [{ refund: 90 }, 'script.refund must be at most 1'],
  [{ mood: { score: 3 } }, 'script.mood.score must be at most 2'],
  [{ team: { choice: 'tech', probabilities: { teck: 1 } } }, 'script.team.probabilities.teck is not a label'],
  [{ team: { choice: 'tech', probabilities: { sales: 1 } } }, 'not the most probable'],
  [() => JSON.parse(''), 'The script threw'],
  ['down', '"timeout" or "outage"'],
])('the mistake in %j is named, and no fallback hides it', async (script, message) => {
  const error = await failure(ask(scripted(script), scripted({}, { id: 'spare' })));
  expect(error).toMatchObject({ code: 'decision_invalid', message: expect.stringContaining(message) });
});
