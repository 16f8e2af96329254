import { createRouter, defineDecision } from '@decisions/router';
import { shapesOf, wordingOf } from '@decisions/router/internal';
import { expect, test, vi } from 'vitest';
import { custom, oddsReply, oneQuestion } from '../../../../tooling/kit/fixtures';

const { questions } = oneQuestion;
const entry = {
  question: 'yes',
  wording: wordingOf(questions.yes),
  provider: 'mine',
  model: 'm-1',
  source: 'host-a',
  shapes: shapesOf([{ message: '' }, { plan: '', message: '' }]),
  threshold: 0.9,
  maxError: 0.05,
  labels: 500,
};

/** Asks with certainties of 0.6, 0.8 and 1, and gives how many were kept. */
async function run({ calibration = [entry], model = 'm-1', source = 'host-a', state = { message: 'a' }, ...options }) {
  const odds = [0.8, 0.9, 1];
  const provider = { ...custom('mine', async () => ({ ...oddsReply(odds.shift()), model })), source };
  const onError = vi.fn();
  const client = createRouter({ providers: [provider], onError });
  const decision = defineDecision({ name: 'spam', questions, calibration, ...options });
  const answers = [];
  while (odds.length > 0) answers.push((await client.run(decision, state)).answers.yes);
  return {
    kept: answers.filter(({ uncertain }) => !uncertain).length,
    calibrated: answers[0].calibrated,
    lapsed: (await client.logs.list()).rows[0].thresholds.yes.lapsed,
    told: onError.mock.calls.map(([{ message }]) => message),
  };
}

const CHANGES = [
  ['model', { model: 'm-2' }],
  ['host', { source: 'host-b' }],
  ['shape', { state: 'a' }],
  ['shape', { state: { secret: 'a' } }],
  ['wording', { questions: { yes: { type: 'odds', instructions: 'Is it not so?' } } }],
];

test.each(CHANGES)('another %s never loosens a threshold, and is told once', async (lapsed, change) => {
  const told = [expect.stringMatching(/calibration of spam has lapsed/)];
  const withThresholds = (...thresholds) => ({
    ...change,
    calibration: thresholds.map((threshold, at) => ({ ...entry, threshold, model: at ? 'older' : 'm-1' })),
  });
  const outcome = await run(change);
  expect(outcome).toEqual({ kept: 1, calibrated: false, lapsed, told });
  expect(outcome.told[0]).not.toContain('secret');
  expect((await run(withThresholds(null))).kept).toBe(0);
  expect((await run(withThresholds(0.1))).kept).toBe(2);
  expect((await run(withThresholds(0.1, 0.95))).kept).toBe(1);
  expect((await run({ ...change, requireCalibration: true })).kept).toBe(0);
});

test('a calibration holds for each shape that it saw, and one from 0.1.0 for any host and shape', async () => {
  const holds = { kept: 1, calibrated: true, lapsed: undefined, told: [] };
  expect(await run({ state: { plan: 'b', message: 'a' }, requireCalibration: true })).toEqual(holds);
  const { source, shapes, ...older } = entry;
  expect(await run({ calibration: [older], source: 'host-b', state: 'a' })).toEqual(holds);
  const keyedByData = shapesOf(Array.from({ length: 30 }, (_, id) => ({ [id]: '' })));
  expect(await run({ calibration: [{ ...entry, shapes: keyedByData }] })).toEqual(holds);
});

test('requireCalibration keeps nothing of a question that was never calibrated', async () => {
  expect(await run({ calibration: [], requireCalibration: true })).toMatchObject({ kept: 0, calibrated: false });
});

test('a bare yes or no is uncertain where a calibration is required', async () => {
  const decide = async () => ({ answers: { yes: { value: { type: 'boolean', value: true } } } });
  const abilities = { questions: ['odds'], booleanAnswers: true };
  const client = createRouter({ providers: [{ ...custom('bare', decide), abilities }] });
  expect((await client.ask(oneQuestion)).answers.yes).toEqual({ type: 'boolean', value: true });
  expect((await client.ask({ ...oneQuestion, requireCalibration: true })).answers.yes.uncertain).toBe(true);
});
