import { matchResponse } from '@decisions/protocol';
import { describe, expect, test } from 'vitest';

const odds = { type: 'odds', instructions: 'Is it so?' } as const;
const choiceOf = (count: number) =>
  ({
    type: 'choice',
    options: Object.fromEntries(Array.from({ length: count }, (_, at) => [`o${at}`, null])),
  }) as const;
const score = { type: 'score', levels: ['low', 'middle', 'high'] } as const;
const picking = (choice: string, shares: number[]) => ({
  type: 'choice',
  choice,
  probabilities: Object.fromEntries(shares.map((share, at) => [`o${at}`, share])),
});
const match = (question, value) => matchResponse({ questions: { q: question } }, { answers: { q: { value } } });

describe('matchResponse, on synthetic replies', () => {
  test.each([
    ['odds of exactly 0', odds, { type: 'odds', odds: 0 }],
    ['odds of exactly 1', odds, { type: 'odds', odds: 1 }],
    ['a bare judgement', odds, { type: 'boolean', value: false }],
    ['a refusal', score, { type: 'refused' }],
    ['a choice with no distribution', choiceOf(2), { type: 'choice', choice: 'o1' }],
    ['a sum of 0.99', choiceOf(3), picking('o0', [0.93, 0.04, 0.02])],
    ['a three-way tie', choiceOf(3), picking('o2', [0.33, 0.33, 0.33])],
    ['a choice just under the top', choiceOf(3), picking('o1', [0.45, 0.44, 0.11])],
    ['40 options that sum to 0.96', choiceOf(40), picking('o0', [0.96, ...Array(39).fill(0)])],
    ['a score between levels', score, { type: 'score', score: 1.49, probabilities: [0, 0.5, 0.5] }],
  ])('keeps %s as reported', (_, question, value) => {
    expect(match(question, value).answers.q).toEqual({ value });
  });

  test.each([
    ['negative odds', odds, { type: 'odds', odds: -1 }, 'at least 0'],
    ['odds above 1', odds, { type: 'odds', odds: 1.2 }, 'at most 1'],
    ['odds that are NaN', odds, { type: 'odds', odds: Number.NaN }, 'NaN'],
    ['a null score', score, { type: 'score', score: null }, 'not null'],
    ['a score past the last level', score, { type: 'score', score: 2.1 }, 'past the last'],
    ['another kind', score, { type: 'odds', odds: 0.5 }, 'of kind odds'],
    ['an inherited name', choiceOf(2), { type: 'choice', choice: 'toString' }, 'not declared'],
    ['a lacking option', choiceOf(3), picking('o0', [0.9, 0.1]), 'each declared option'],
    ['a sum of 0.5', choiceOf(2), picking('o0', [0.4, 0.1]), 'sum to 0.50'],
    ['200 zeros', choiceOf(200), picking('o0', Array(200).fill(0)), 'sum to 0.00'],
    ['a contradicted choice', choiceOf(3), picking('o1', [0.9, 0.05, 0.05]), 'not the most probable'],
    ['a contradicted score', score, { type: 'score', score: 0, probabilities: [0, 0, 1] }, 'contradicts'],
  ])('refuses %s', (_, question, value, cause) => {
    expect(() => match(question, value)).toThrow(
      expect.objectContaining({ code: 'decision_unavailable', message: expect.stringContaining(cause) }),
    );
  });

  test('wants one answer for each question, and no other', () => {
    const answer = { value: { type: 'odds', odds: 0.5 } };
    expect(() => matchResponse({ questions: { q: odds } }, { answers: {} })).toThrow('answers.q is missing');
    expect(() => matchResponse({ questions: { q: odds } }, { answers: { q: answer, r: answer } })).toThrow('not asked');
  });

  test('leaves unknown what was not reported', () => {
    const response = match(odds, { type: 'odds', odds: 0.4 });
    expect(response).toStrictEqual({ answers: { q: { value: { type: 'odds', odds: 0.4 } } }, usage: {} });
  });
});

test('a reply reads the same before and after its schemas are compiled', () => {
  const questions = { a: odds, ['__proto__']: choiceOf(2), c: score };
  const replyWith = (share) => ({
    id: undefined,
    extra: 1,
    answers: {
      a: { value: { type: 'odds', odds: share, extra: 1 }, providerConfidence: undefined },
      ['__proto__']: { value: picking('o0', [0.6, 0.4]), providerConfidence: 0.2 },
      c: { value: { type: 'score', score: 1 } },
    },
    usage: { inputTokens: 3, costUsd: -1 },
  });
  const first = matchResponse({ questions }, replyWith(0.5));
  for (let use = 0; use < 150; use++) {
    expect(matchResponse({ questions }, replyWith(0.5))).toStrictEqual(first);
    expect(() => matchResponse({ questions }, replyWith(1.5))).toThrow('must be at most 1');
  }
});
