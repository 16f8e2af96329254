import { createDecisions } from '@decisions/sdk';
import { calibrate, calibrateFromLog, compare, evaluate, quality } from '@decisions/sdk/quality';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { image } from '../../../../tooling/kit/fixtures';
import { deployed, echo, refunds } from '../../../../tooling/kit/refund-traffic';

const newClient = () => createDecisions({ providers: [echo()] });
const copies = (count: number, state: unknown, refund: boolean) =>
  Array.from({ length: count }, () => ({ state, labels: { refund } }));
const distinct = (count: number, odds: string, refund: boolean) =>
  Array.from({ length: count }, (_, at) => ({ state: `${odds} #${at}`, labels: { refund } }));
const figuresOf = async (examples) => (await evaluate(newClient(), refunds, examples)).questions.refund;
const four = distinct(4, '0.99', true);
const fourCopied = Array(50).fill(four).flat();

test('four examples copied fifty times are four labels, and give no guarantee', async () => {
  const { decision, findings, warnings } = await calibrate(newClient(), refunds, fourCopied);
  expect(findings).toMatchObject([{ outcome: 'undecided', labels: 4, threshold: null }]);
  expect(decision.calibration).toBeUndefined();
  expect(warnings).toEqual([expect.stringContaining('196 answers to refund by echo repeated an earlier state')]);
});

test('they give the interval and the bound of four', async () => {
  expect(await figuresOf(fourCopied)).toMatchObject({
    n: 200,
    repeats: 196,
    interval: [expect.closeTo(0.025 ** (1 / 4), 9), 1],
    errorBound: expect.closeTo(1 - 0.05 ** (1 / 4), 9),
  });
});

test('a state is the same however it was written, but not with its list in another order', async () => {
  const decide = async () => ({ answers: { refund: { value: { type: 'odds', odds: 1 } } } });
  const client = createDecisions({ providers: [{ ...echo(), decide }] });
  const states = [
    { at: new Date(0), lines: [{ a: 1, b: 2 }, 3] },
    { lines: [{ b: 2, a: 1, c: undefined }, 3], at: new Date(0).toISOString() },
    { at: new Date(0), lines: [3, { a: 1, b: 2 }] },
    JSON.parse('{"__proto__":1}'),
    JSON.parse('{"__proto__":2}'),
    '{"__proto__":2}',
  ];
  const examples = states.flatMap((state) => copies(1, state, true));
  expect((await evaluate(client, refunds, examples)).questions.refund).toMatchObject({ n: 6, repeats: 1 });
});

test('a state whose labels disagree can neither give a threshold nor rule one out, whichever comes first', async () => {
  const [yes, no] = [distinct(120, '0.99', true), distinct(120, '0.99', false)];
  for (const examples of [yes.concat(no), no.concat(yes)]) {
    expect(await figuresOf(examples)).toMatchObject({ disputed: 120, interval: [0, 1], errorBound: 1 });
    expect(await calibrate(newClient(), refunds, examples)).toMatchObject({
      findings: [{ outcome: 'undecided', labels: 120 }],
      warnings: [expect.anything(), expect.stringContaining('120 states have labels of refund that disagree')],
    });
  }
});

test('counting once does not hide a mistake that is common', async () => {
  const examples = [...distinct(300, '0.99', true), ...copies(100, '0.99', false)];
  expect((await figuresOf(examples)).errorBound).toBeGreaterThan(0.25);
  const [finding] = (await calibrate(newClient(), refunds, examples)).findings;
  expect([finding.outcome, finding.labelsNeeded]).toEqual(['undecided', undefined]);
});

test('repeats never narrow an interval or a bound, and each holds its figure', async () => {
  const groups = fc.array(fc.tuple(fc.boolean(), fc.integer({ min: 1, max: 12 })), { minLength: 1, maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(groups, async (all) => {
      const once = await figuresOf(all.flatMap(([label], at) => copies(1, `0.99 #${at}`, label)));
      const { interval, accuracy, errorBound, errorAmongKept } = await figuresOf(
        all.flatMap(([label, count], at) => copies(count, `0.99 #${at}`, label)),
      );
      expect(interval[0]).toBeLessThanOrEqual(Math.min(once.interval[0], accuracy));
      expect(interval[1]).toBeGreaterThanOrEqual(Math.max(once.interval[1], accuracy));
      expect(errorBound).toBeGreaterThanOrEqual(Math.max(once.errorBound, errorAmongKept));
    }),
    { seed: 1, numRuns: 25 },
  );
});

test('one fixed state is no win for a rewording, however often it comes', async () => {
  const reworded = { ...refunds, questions: { refund: { type: 'odds', instructions: 'Money back?' } } };
  const examples = [...copies(50, '0.1 0.9', true), ...copies(1, '0.2 0.8', true), ...copies(1, '0.2 0.8', false)];
  const [first, second] = await Promise.all([refunds, reworded].map((each) => evaluate(newClient(), each, examples)));
  expect(compare(first, second).questions.refund).toMatchObject({
    pairs: 52,
    repeats: 50,
    fixed: 1,
    broken: 0,
    pValue: 1,
    better: undefined,
  });
});

test.each([{}, { cache: { ttlSeconds: 60 } }])('audits of one state are one label: %o', async (options) => {
  const { client, send } = await deployed(refunds);
  for (const { state } of four) await send(50, state, true, options);
  expect(await calibrateFromLog(client, 'refunds')).toMatchObject({
    findings: [{ outcome: 'undecided', labels: 4 }],
    warnings: [expect.stringContaining('196 answers')],
  });
});

test('audits with the same text and images are repeats only if the cache says so', async () => {
  const { send } = await deployed(null);
  const client = createDecisions({ providers: [{ ...echo(), abilities: { questions: ['odds'], images: true } }] });
  const options = { client, decision: refunds, images: [image] };
  await send(2, '0.99', true, options);
  await send(5, '0.99', true, { ...options, cache: { ttlSeconds: 60 } });
  expect((await calibrateFromLog(client, refunds)).findings).toMatchObject([{ labels: 3 }]);
});

const partReader = () => ({ ...echo(), abilities: { questions: ['odds'], readsNamedPart: true } });
const about = (member: string) => ({
  ...refunds,
  questions: { refund: { type: 'odds', instructions: `Refund? Read \`${member}\`.` } },
});
const fourWithIds = fourCopied.map(({ state, labels }, id) => ({ state: { body: state, id }, labels }));

test('states that differ only in what the provider does not read are repeats, to either side of a comparison', async () => {
  const client = createDecisions({ providers: [partReader()] });
  const sides = await Promise.all([
    evaluate(client, about('body'), fourWithIds),
    evaluate(client, about('id'), fourWithIds),
    evaluate(newClient(), about('body'), fourWithIds),
  ]);
  expect(sides.map(({ questions }) => questions.refund.repeats)).toEqual([196, 0, 0]);
  const [byBody, ...others] = sides;
  for (const comparison of others.flatMap((other) => [compare(byBody, other), compare(other, byBody)]))
    expect(comparison.questions.refund.repeats).toBe(196);
  const { findings } = await calibrate(client, about('body'), fourWithIds);
  expect(findings).toMatchObject([{ outcome: 'undecided', labels: 4 }]);
});

test('so are their audits, for each question by what it reads, and also from the cache', async () => {
  const answer = { value: { type: 'odds', odds: 0.99 } };
  const decide = async () => ({ model: 'echo-1', answers: { refund: answer, other: answer } });
  const client = createDecisions({ providers: [{ ...partReader(), decide }] });
  const questions = { ...about('body').questions, other: about('id').questions.refund };
  const decision = { ...refunds, questions, cache: { ttlSeconds: 60 } };
  for (const { state } of [...fourWithIds, ...fourWithIds.slice(0, 10)])
    await client.reviews.label((await client.run(decision, state)).decisionId, { refund: true, other: true });
  expect((await calibrateFromLog(client, decision)).findings).toMatchObject([
    { question: 'refund', outcome: 'undecided', labels: 4 },
    { question: 'other', outcome: 'found', labels: 200 },
  ]);
  const { groups } = await quality(client, 'refunds');
  expect(Object.fromEntries(groups.map(({ question, repeats }) => [question, repeats]))).toEqual({
    refund: 206,
    other: 10,
  });
});

test.each([
  ['the call', {}, {}, { maskSecrets: true }, 39],
  ['the decision', {}, { maskSecrets: true }, {}, 39],
  ['the client', { maskSecrets: true }, {}, {}, 39],
  ['nobody', {}, {}, {}, 0],
])('states that differ only in a secret, when %s masks it', async (_, defaults, own, options, repeats) => {
  const client = createDecisions({ providers: [echo()], defaults });
  const examples = Array.from({ length: 40 }, (_, at) => ({
    state: `0.99 ghp_${'aB3x'.repeat(8)}${1000 + at}`,
    labels: { refund: true },
  }));
  expect((await evaluate(client, { ...refunds, ...own }, examples, options)).questions.refund.repeats).toBe(repeats);
});
