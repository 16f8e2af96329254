import { createRouter } from '@decisions/router';
import { Decisions } from '@decisions/sdk';
import { expect, test } from 'vitest';
import {
  custom,
  hosts,
  image,
  jevReply,
  oneQuestion,
  openaiReply,
  questions,
  request,
  state,
} from '../../../../tooling/kit/fixtures';
import { reply } from '../../../../tooling/kit/test-server';

test('three typed answers, with who gave them and why', async () => {
  const { providers } = await hosts();
  const result = await createRouter({ providers }).ask(request);
  expect(result.answers).toStrictEqual({
    refund: { type: 'odds', odds: 0.93 },
    team: {
      type: 'choice',
      choice: 'billing',
      confidence: 0.88,
      probabilities: { billing: 0.92, tech: 0.06, sales: 0.02 },
      uncertain: false,
    },
    mood: {
      type: 'score',
      score: 1.1,
      level: 'annoyed',
      confidence: 0.55,
      probabilities: { calm: 0.1, annoyed: 0.7, angry: 0.2 },
      uncertain: true,
    },
  });
  expect(Object.keys(result.answers.team.probabilities)).toEqual(['billing', 'tech', 'sales']);
  expect(result).toMatchObject({
    provider: 'jev',
    model: 'jev-1.14.0',
    rule: 'default',
    usage: { inputTokens: 1000 },
    cached: false,
  });
  expect(result.decisionId).toMatch(/^dec_\w+$/);
  expect(result.durationMs).toBeGreaterThan(0);
  expect(result).not.toHaveProperty('fallback');
});

test('one question returns its answer alone, and sends its criteria', async () => {
  const { providers, jev } = await hosts({ jev: reply({ answers: { answer: { type: 'noul', noul: 0.7 } } }) });
  const defect = Decisions.odds('Is it broken?', { yes: 'Damaged', no: 'Disliked' });
  expect(await createRouter({ providers }).ask(state, defect)).toEqual({ type: 'odds', odds: 0.7 });
  expect(jev.requests[0].body.questions.answer.criteria).toEqual({ true: 'Damaged', false: 'Disliked' });
});

test('an image goes to OpenAI; halves round up; all input tokens count', async () => {
  const { providers } = await hosts();
  expect(await createRouter({ providers }).ask({ ...request, images: [image] })).toMatchObject({
    provider: 'openai',
    rule: 'images',
    answers: {
      refund: { odds: 0.97 },
      team: { confidence: 0.7, uncertain: false },
      mood: { score: 1.5, level: 'angry' },
    },
    usage: { inputTokens: 2000 },
  });
});

test('a refusal leaves the other answers', async () => {
  const answers = openaiReply.answers.with(1, { type: 'refusal', name: 'team' });
  const { providers } = await hosts({ openai: reply({ ...openaiReply, answers }) });
  const result = await createRouter({ providers }).ask({ ...request, provider: 'openai' });
  expect(result).toMatchObject({ answers: { refund: { odds: 0.97 }, team: { type: 'refused' } }, actions: 0.01 });
});

test('minConfidence sets uncertain, and a rounded sum is rescaled', async () => {
  const team = { ...jevReply.answers.team, probabilities: { billing: 0.93, tech: 0.04, sales: 0.02 } };
  const { providers } = await hosts({ jev: reply({ answers: { answer: team } }) });
  const answer = await createRouter({ providers }).ask(state, questions.team, { minConfidence: 0.9 });
  expect(answer).toMatchObject({ confidence: 0.88, uncertain: true });
  expect(answer.probabilities.billing).toBeCloseTo(0.93 / 0.99, 12);
});

test('what a provider did not report stays unknown', async () => {
  const terse = custom('terse', async () => ({ answers: { team: { value: { type: 'choice', choice: 'tech' } } } }));
  const result = await createRouter({ providers: [terse] }).ask({
    state,
    questions: { team: questions.team },
    minConfidence: 0,
  });
  expect(result.answers.team).toStrictEqual({ type: 'choice', choice: 'tech', uncertain: true });
  expect(result.usage).toStrictEqual({});
  expect(result).not.toHaveProperty('model');
});

test('a bare judgement comes only from a provider that declares it', async () => {
  const rules = custom('rules', async () => ({ answers: { yes: { value: { type: 'boolean', value: true } } } }));
  const declared = { ...rules, abilities: { questions: ['odds'], booleanAnswers: true } };
  expect((await createRouter({ providers: [declared] }).ask(oneQuestion)).answers.yes).toEqual({
    type: 'boolean',
    value: true,
  });
  await expect(createRouter({ providers: [rules] }).ask(oneQuestion)).rejects.toThrow(
    'without declaring booleanAnswers',
  );
});
