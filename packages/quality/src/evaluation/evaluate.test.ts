import { createDecisions, DecisionError, Decisions, defineDecision } from '@decisions/sdk';
import { calibrate, compare, evaluate } from '@decisions/sdk/quality';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const refunds = defineDecision({ name: 'refunds', questions: { refund: Decisions.odds('Refund?') } });

/** Its odds are the number that the state starts with. It refuses `refuse`, and fails on `fail`. */
function echo(id = 'echo', fields = {}) {
  const provider = {
    id,
    models: ['echo-1', '*'],
    source: `https://${id}.example`,
    price: { actions: 1 },
    abilities: { questions: ['odds'] },
    asked: 0,
    reports: 'echo-1',
    async decide({ state, questions }) {
      provider.asked++;
      const [text] = (state.message ?? state).split(' ');
      if (text === 'fail') throw new Error('Down.');
      const value = text === 'refuse' ? { type: 'refused' } : { type: 'odds', odds: Number.parseFloat(text) };
      return {
        model: provider.reports,
        answers: Object.fromEntries(Object.keys(questions).map((key) => [key, { value }])),
      };
    },
    ...fields,
  };
  return provider;
}

const clientOf = (...providers) => createDecisions({ providers, onError() {} });
let serial = 0;
/** No two have the same state. */
const rows = (count: number, state, refund: boolean) =>
  Array.from({ length: count }, () => ({
    state: typeof state === 'string' ? `${state} #${serial++}` : { ...state, serial: serial++ },
    labels: { refund },
  }));
const sure = [...rows(75, '0.95', true), ...rows(75, '0.05', false), ...rows(40, '0.9', false)];

test('evaluate gives figures and every outcome, and its calls are logged as an evaluation', async () => {
  const spare = echo('spare');
  const client = clientOf(echo(), spare);
  const examples = [
    ...rows(1, '0.9', true),
    ...rows(1, '0.6', false),
    ...rows(1, 'refuse', true),
    ...rows(1, 'fail', true),
  ];
  const { questions, outcomes, ...run } = await evaluate(client, refunds, examples);
  expect(run).toMatchObject({ provider: 'echo', models: ['echo-1'], actions: 3 });
  expect(questions.refund).toMatchObject({
    n: 2,
    accuracy: 0.5,
    brier: expect.closeTo(0.37, 9),
    refusals: 1,
    failures: 1,
    kept: 2,
    confusions: [{ label: false, answer: true, count: 1 }],
    thresholds: [{ from: 'none', threshold: 0, answers: 2 }],
  });
  expect(outcomes.refund).toMatchObject([
    { index: 0, status: 'answered', state: examples[0].state, label: true, answer: true, right: true, kept: true },
    { index: 1, status: 'answered', label: false, answer: true, right: false, kept: true },
    { index: 2, status: 'refused' },
    { index: 3, status: 'failed', error: { code: 'decision_unavailable' } },
  ]);
  expect(spare.asked).toBe(0);
  expect((await client.logs.list()).rows.map(({ purpose }) => purpose)).toEqual(Array(4).fill('evaluation'));
});

test.each([
  [[], 'examples must be'],
  [[...sure, { state: 'secret', labels: { refund: 'yes' } }], 'examples[190].labels.refund'],
  [[{ state: 'secret', labels: { refunds: true } }], 'examples[0].labels.refunds is not a question'],
  [[{ state: 'secret', labels: { refund: undefined } }], 'at least one question'],
  [[{ labels: { refund: true } }], 'must have a state'],
])('bad examples are refused before anything is spent: %#', async (examples, message) => {
  const provider = echo();
  for (const run of [evaluate, calibrate]) {
    const error = await run(clientOf(provider), refunds, examples).catch((each) => each);
    expect(error).toMatchObject({ code: 'decision_invalid', message: expect.stringContaining(message) });
    expect(error.message).not.toContain('secret');
  }
  expect(provider.asked).toBe(0);
});

test.each([0, 1, 5, Number.NaN, '0.05'])('a target of %s is refused', async (maxError) => {
  await expect(calibrate(clientOf(echo()), refunds, sure, { maxError })).rejects.toThrow('maxError');
});

test('a stored name is run at its version, by the first provider that is switched on', async () => {
  const off = (id) => echo(id, { whyDisabled: () => 'No key.' });
  const client = clientOf(off('a'), off('b'), echo());
  await client.definitions.push(refunds);
  await client.definitions.push({ ...refunds, requireCalibration: true });
  await client.definitions.publish('refunds', 1);
  const examples = rows(2, '0.9', true);
  expect(await evaluate(client, 'refunds', examples)).toMatchObject({
    version: 1,
    provider: 'echo',
    questions: { refund: { kept: 2 } },
  });
  expect(await evaluate(client, 'refunds', examples, { version: 2 })).toMatchObject({
    version: 2,
    questions: { refund: { kept: 0 } },
  });
  expect(await evaluate(client, refunds, examples, { stored: true })).toMatchObject({ version: 1 });
  await expect(evaluate(clientOf(off('a')), refunds, examples)).rejects.toMatchObject({ code: 'decision_disabled' });
});

test('requireCalibration keeps nothing, and says so', async () => {
  const { questions } = await evaluate(clientOf(echo()), { ...refunds, requireCalibration: true }, rows(2, '1', true));
  expect(questions.refund).toMatchObject({ kept: 0, thresholds: [{ from: 'requireCalibration', threshold: null }] });
});

test('a calibration holds for a handle and states that were written in another form than is sent', async () => {
  const client = clientOf(echo());
  const handle = { name: 'refunds', questions: { refund: { instructions: 'Refund?', type: 'odds' } } };
  const { decision } = await calibrate(client, handle, rows(120, { message: '1', plan: undefined }, true));
  expect((await client.run(decision, { message: '1', serial: 0 })).answers.refund.calibrated).toBe(true);
});

test('calibrate records the host, shape and coverage, and an evaluation says when and why that lapses', async () => {
  const provider = echo();
  const client = clientOf(provider);
  const { decision, warnings } = await calibrate(client, refunds, sure);
  expect([refunds.calibration, warnings]).toEqual([undefined, []]);
  expect(decision.calibration).toMatchObject([
    { threshold: 0.9, source: provider.source, shapes: [expect.any(String)], coverage: 150 / 190 },
  ]);
  const thresholds = async (each, examples = sure, by = client) =>
    (await evaluate(by, each, examples)).questions.refund.thresholds;
  expect(await thresholds(decision)).toEqual([
    { from: 'calibration', threshold: 0.9, maxError: 0.05, coverage: 150 / 190, answers: 190 },
  ]);

  const lapsed = (why) => ({ from: 'lapsed', threshold: 0.9, lapsed: why });
  const reworded = { ...decision, questions: { refund: Decisions.odds('Money back?') } };
  expect(await thresholds(reworded)).toMatchObject([lapsed('wording')]);
  expect(await thresholds(decision, [...rows(1, { message: '0.9' }, true), ...sure])).toMatchObject([
    { from: 'calibration', answers: 190 },
    { ...lapsed('shape'), answers: 1 },
  ]);
  expect(await thresholds(decision, sure, clientOf(echo('echo', { source: 'elsewhere' })))).toMatchObject([
    lapsed('host'),
  ]);
  provider.reports = 'echo-2';
  expect(await thresholds(decision)).toMatchObject([lapsed('model')]);
});

test('the provider and its fallback share one budget, and what was paid for is kept', async () => {
  const client = clientOf(echo(), echo('spare'));
  expect((await calibrate(client, refunds, sure)).findings).toMatchObject([
    { provider: 'echo' },
    { provider: 'spare' },
  ]);
  expect(await calibrate(client, refunds, sure, { budgetActions: 200 })).toMatchObject({
    findings: [{ provider: 'echo', threshold: 0.9 }],
    warnings: [expect.stringContaining('Passing over spare')],
  });
});

const price = { actions: 1, costUsd: (_, { model }) => (model === 'echo-1' ? 0.01 : undefined) };
const billedAndRejected = () => {
  throw new DecisionError('decision_unavailable', 'No answers.', {
    reason: 'malformed_reply',
    usage: { costUsd: 0.01 },
  });
};

test.each([
  ['known', {}],
  ['only estimated', { reports: 'echo-2' }],
])('a budget in dollars covers both providers, when costs are %s', async (_, fields) => {
  const providers = [echo('echo', { price, ...fields }), echo('spare', { price })];
  const { warnings } = await calibrate(clientOf(...providers), refunds, sure, { budgetUsd: 2 });
  expect(providers.map(({ asked }) => asked)).toEqual([190, 10]);
  expect(warnings).toContainEqual(expect.stringMatching(/Passing over spare.*budget/));
});

test('rejected replies that were billed come out of the budget', async () => {
  const [inner, spare] = [echo('echo', { price }), echo('spare', { price })];
  const decide = async (request) => (request.state.startsWith('garble') ? billedAndRejected() : inner.decide(request));
  const examples = [...rows(10, '0.9', true), ...rows(2, 'garble', true)];
  await calibrate(clientOf({ ...inner, decide }, spare), refunds, examples, { budgetUsd: 0.15 });
  expect(spare.asked).toBe(3);
});

test('a budget that one call overran leaves nothing, and one that is not valid is refused', async () => {
  const [inner, spare] = [echo('echo', { price: { actions: 1, costUsd: () => 0.01 } }), echo('spare', { price })];
  const first = { ...inner, decide: async (request) => ({ ...(await inner.decide(request)), usage: { costUsd: 1 } }) };
  const { warnings } = await calibrate(clientOf(first, spare), refunds, rows(1, '0.9', true), { budgetUsd: 0.5 });
  expect([spare.asked, warnings[0]]).toEqual([0, expect.stringContaining('has $0 left')]);
  await expect(evaluate(clientOf(spare), refunds, sure, { budgetUsd: -1 })).rejects.toThrow('budgetUsd');
  await expect(evaluate(clientOf(spare), refunds, sure, { budgetUsd: 0.05 })).rejects.toThrow('budget of $0.05');
  expect(spare.asked).toBe(5);
});

test.each(['jev-latest', 'jev-preview', 'llama3:latest'])('calibrate warns that %s is an alias', async (reports) => {
  const { warnings } = await calibrate(clientOf(echo('echo', { reports })), refunds, sure);
  expect(warnings).toEqual([expect.stringMatching(/alias hides changes.*Pin a version/)]);
});

test('a threshold becomes null only when the labels show that it, or every other, misses the target', async () => {
  const client = clientOf(echo());
  const { decision } = await calibrate(client, refunds, sure);
  const withMistakes = (wrong: number, more = []) =>
    calibrate(client, decision, [
      ...rows(60 - wrong, '0.95', true),
      ...rows(60, '0.05', false),
      ...rows(wrong, '0.95', false),
      ...more,
    ]);
  // At a true 5%, 10 or more mistakes in 120 have a chance of 7.9%, and 11 or more of 3.8%.
  expect(await withMistakes(10)).toMatchObject({ decision, findings: [{ outcome: 'undecided' }], warnings: [] });
  expect(await withMistakes(11)).toMatchObject({
    decision: { calibration: [{ threshold: null }] },
    findings: [{ outcome: 'out_of_reach' }],
  });
  expect(await withMistakes(60, rows(3, '1', true))).toMatchObject({
    decision: { calibration: [{ threshold: null }] },
    findings: [{ outcome: 'refuted' }],
    warnings: [expect.stringContaining('60 of the 123 answers')],
  });
  expect((await calibrate(client, decision, rows(5, '0.6', false))).decision).toEqual(decision);
});

test('no estimate of the labels needed falls as the target tightens', async () => {
  const group = fc.tuple(fc.constantFrom('0.6', '0.85', '0.95', '1'), fc.integer({ min: 1, max: 60 }), fc.nat(4));
  await fc.assert(
    fc.asyncProperty(fc.array(group, { minLength: 1, maxLength: 3 }), async (groups) => {
      const examples = groups.flatMap(([state, right, wrong]) => [
        ...rows(right, state, true),
        ...rows(wrong, state, false),
      ]);
      const needs = [];
      for (const maxError of [0.2, 0.05, 0.02, 0.01]) {
        const [{ outcome, labelsNeeded }] = (await calibrate(clientOf(echo()), refunds, examples, { maxError }))
          .findings;
        needs.push({ found: 0, vacuous: 0, undecided: labelsNeeded ?? 1e8, out_of_reach: 1e9 }[outcome]);
      }
      expect(needs).toEqual(needs.toSorted((a, b) => a - b));
    }),
    { seed: 1, numRuns: 25 },
  );
});

test('compare pairs the answers, names the better side, and refuses other examples', async () => {
  const examples = [...rows(6, '0.1', true), ...rows(1, '0.9', true), ...rows(1, 'refuse', true)];
  const decide = async () => ({ answers: { refund: { value: { type: 'odds', odds: 1 } } } });
  const client = clientOf(echo(), echo('yes', { decide }));
  const first = await evaluate(client, refunds, examples);
  const second = await evaluate(client, refunds, examples, { provider: 'yes' });
  const { refund } = compare(first, second).questions;
  expect(refund).toMatchObject({ pairs: 7, fixed: 6, broken: 0, better: 'second', pValue: expect.closeTo(2 / 64, 9) });
  expect(refund.changed[0]).toEqual({ index: 0, state: examples[0].state, label: true, from: false, to: true });
  expect([compare(second, first), compare(first, first)].map(({ questions }) => questions.refund.better)).toEqual([
    'first',
    undefined,
  ]);
  for (const others of [examples.toReversed(), examples.slice(1), [...rows(1, '0.1', false), ...examples.slice(1)]]) {
    const other = await evaluate(client, refunds, others);
    expect(() => compare(first, other)).toThrow('same states and labels');
  }
});

test("the client's defaults judge an evaluation as they would a live call", async () => {
  const evaluateWith = async (defaults) =>
    (await evaluate(createDecisions({ providers: [echo()], defaults }), refunds, sure)).questions.refund.thresholds;
  expect(await evaluateWith({ requireCalibration: true })).toMatchObject([
    { from: 'requireCalibration', threshold: null },
  ]);
  expect(await evaluateWith({ minConfidence: 0.85 })).toMatchObject([{ from: 'none' }]);
});

test.each([
  [{}, 20, { from: 'none', threshold: 0 }],
  [{ minConfidence: 0.9 }, 20, { from: 'none', threshold: 0 }],
  [{ calibration: [], minConfidence: 0.9 }, 10, { from: 'minConfidence', threshold: 0.9 }],
  [{ requireCalibration: true }, 0, { from: 'requireCalibration', threshold: null }],
])('an evaluation keeps just what run does not mark uncertain: %o', async (fields, kept, threshold) => {
  const [client, decision] = [clientOf(echo()), { ...refunds, ...fields }];
  const examples = [...rows(10, '0.99', true), ...rows(10, '0.6', false)];
  const { questions, outcomes } = await evaluate(client, decision, examples);
  expect(questions.refund).toMatchObject({ kept, wrongAmongKept: Math.max(kept - 10, 0), thresholds: [threshold] });
  const results = await Promise.all(examples.map(({ state }) => client.run(decision, state)));
  expect(outcomes.refund.map((each) => each.kept)).toEqual(results.map(({ answers }) => !answers.refund.uncertain));
});

test('a plain yes or no has no threshold, since run never marks one uncertain', async () => {
  const decide = async () => ({ answers: { refund: { value: { type: 'boolean', value: true } } } });
  const client = clientOf(echo('plain', { decide, abilities: { questions: ['odds'], booleanAnswers: true } }));
  const { questions } = await evaluate(client, refunds, rows(2, 'text', true));
  expect(questions.refund).toMatchObject({ kept: 2, thresholds: [{ from: 'none' }] });
});
