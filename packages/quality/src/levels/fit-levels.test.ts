import { readFileSync } from 'node:fs';
import {
  createDecisions,
  type DecisionDefinition,
  type DecisionProvider,
  Decisions,
  defineDecision,
} from '@decisions/sdk';
import { calibrate, calibrateFromLog, evaluate, fitLevels, quality } from '@decisions/sdk/quality';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../../tooling/kit/fake-clock';
import { hasReferenceData, NO_REFERENCE_DATA, referencePath } from '../../../../tooling/kit/reference-data';

const LEVELS = ['poor', 'fair', 'good', 'great'];
const lead: DecisionDefinition = { name: 'lead', questions: { fit: Decisions.score('How good a fit?', LEVELS) } };

/** Its score is the number that the state starts with, times `scale`. */
function rater(id = 'low', scale = 0.6): DecisionProvider & { isDown: boolean } {
  const provider: ReturnType<typeof rater> = {
    id,
    models: [`${id}-1`],
    price: { actions: 0 },
    abilities: { questions: ['score'] },
    isDown: false,
    async decide({ state }) {
      if (provider.isDown) throw new Error('Down.');
      const score = Math.round(100 * scale * Number.parseFloat(String(state))) / 100;
      return { model: `${id}-1`, answers: { fit: { value: { type: 'score', score }, providerConfidence: 0.9 } } };
    },
  };
  return provider;
}

/** Synthetic rows, labelled with the level nearest to their number. */
function rows(count: number, seed = 1) {
  const random = seededRandom(seed);
  return Array.from({ length: count }, (_, at) => {
    const worth = 3 * random();
    return { state: `${worth} #${at}`, labels: { fit: LEVELS[Math.round(worth)] as string } };
  });
}
const client = createDecisions({ providers: [rater()], onError() {} });
const examples = rows(300);

test('it recovers the cut points of scores that run low, in any order and with repeats', async () => {
  const { decision, findings, warnings } = await fitLevels(client, lead, examples);
  const cutPoints = [0.3, 0.9, 1.5].map((point) => expect.closeTo(point, 1));
  expect(findings).toMatchObject([{ question: 'fit', provider: 'low', model: 'low-1', used: true, cutPoints }]);
  expect([findings[0]?.before, findings[0]?.after, warnings]).toEqual([
    expect.closeTo(0.45, 0.7),
    expect.closeTo(1, 1),
    [],
  ]);
  expect((await fitLevels(client, lead, [...examples, ...examples.slice(0, 50)].reverse())).decision).toEqual(decision);
  expect((await fitLevels(client, decision, examples)).decision).toEqual(decision);

  const cache = { ttlSeconds: 60 };
  expect((await client.run(lead, '3', { cache })).answers.fit).toMatchObject({ score: 1.8, level: 'good' });
  const { answers, cached } = await client.run(JSON.parse(JSON.stringify(decision)) as DecisionDefinition, '3', {
    cache,
  });
  expect([cached, answers.fit]).toEqual([
    true,
    { type: 'score', score: 1.8, level: 'great', confidence: 0.9, uncertain: false },
  ]);
  const reworded = { ...decision, questions: { fit: Decisions.score('A fit?', LEVELS) } };
  expect((await client.run(reworded, '3')).answers.fit).toMatchObject({ level: 'good' });
});

test('a gain within chance, or too few labels, changes nothing', async () => {
  const fair = createDecisions({ providers: [rater('fair', 1)] });
  const random = seededRandom(2);
  const noisy = examples.map((each) =>
    random() < 0.5 ? each : { ...each, labels: { fit: LEVELS[Math.floor(4 * random())] as string } },
  );
  for (const [who, some] of [
    [fair, noisy],
    [client, examples.slice(0, 6)],
    [client, examples.slice(0, 1)],
  ] as const) {
    const { decision, findings } = await fitLevels(who, lead, some);
    expect([decision, findings]).toEqual([
      lead,
      [expect.objectContaining({ used: false, cutPoints: [0.5, 1.5, 2.5] })],
    ]);
  }
  const spam = { name: 'spam', questions: { spam: Decisions.odds('Spam?'), ...lead.questions } };
  await expect(fitLevels(createDecisions(), spam, [{ state: 'a', labels: { spam: true } }])).rejects.toThrow(
    'no rating',
  );
});

test('real ratings of helpfulness, whose gain is within chance, change nothing', async ({ skip }) => {
  skip(!hasReferenceData, NO_REFERENCE_DATA);
  const real = parse<Record<string, string>>(readFileSync(referencePath('labelled/helpfulness.csv')), {
    columns: true,
  });
  const helpful = { name: 'helpful', questions: { fit: Decisions.score('How helpful?', ['0', '1', '2', '3', '4']) } };
  const { decision, findings } = await fitLevels(
    createDecisions({ providers: [rater('recorded', 1)] }),
    helpful as DecisionDefinition,
    real.map(({ id, label, jev_score }) => ({ state: `${jev_score} ${id}`, labels: { fit: label } })),
  );
  expect(decision).toEqual(helpful);
  expect(findings).toMatchObject([{ labels: 300, before: 116 / 300, used: false }]);
});

test("a fallback's answers use its own cut points", async () => {
  const first = rater();
  const both = createDecisions({ providers: [first, rater('fair', 1)] });
  const { decision, findings } = await fitLevels(both, lead, examples);
  expect(findings.map(({ used }) => used)).toEqual([true, false]);
  first.isDown = true;
  expect(await both.run(decision, '1.8')).toMatchObject({ provider: 'fair', answers: { fit: { level: 'good' } } });
});

test('a threshold lapses under other cut points, and the rows that were not fitted on give a new one', async () => {
  const { calibration = [] } = (await calibrate(client, lead, examples)).decision;
  const old = { ...lead, calibration: calibration.map((entry) => ({ ...entry, threshold: 0.9 })) };
  const { decision: fitted, warnings } = await fitLevels(client, old, examples);
  expect(warnings).toEqual([expect.stringContaining('so it lapses')]);
  expect((await evaluate(client, fitted, examples)).questions.fit).toMatchObject({
    n: 150,
    taught: 150,
    thresholds: [{ lapsed: 'levels', threshold: 0.9 }],
  });
  const { decision, findings } = await calibrate(client, fitted, examples, { maxError: 0.1 });
  expect(findings).toMatchObject([{ outcome: 'found', labels: 150 }]);
  expect((await client.run(decision, '3')).answers.fit).toMatchObject({ level: 'great', calibrated: true });
  const undone = { ...decision, levelCalibration: undefined };
  expect((await client.run(undone, '3')).answers.fit).toMatchObject({ level: 'good', calibrated: false });
});

test('states whose secrets are masked are taught too', async () => {
  const secret = examples.map((each) => ({ ...each, state: `${each.state} password=hunter2hunter2` }));
  const { decision } = await fitLevels(client, { ...lead, maskSecrets: true }, secret);
  expect((await evaluate(client, decision, secret)).questions.fit?.taught).toBe(150);
});

test('audits from before the fit calibrate the new levels, and are no measure of them', async () => {
  const own = createDecisions({ providers: [rater()] });
  const publish = async (decision: DecisionDefinition) =>
    own.definitions.publish('lead', (await own.definitions.push(decision)).version);
  await publish({ ...lead, review: { auditRate: 1 } });
  for (const { state, labels } of examples) await own.reviews.label((await own.run('lead', state)).decisionId, labels);
  await publish((await fitLevels(own, 'lead', examples)).decision);
  await own.reviews.label((await own.run('lead', '3')).decisionId, { fit: 'great' });

  const { groups } = await quality(own, 'lead');
  expect(groups.find(({ version }) => version === 2)).toMatchObject({ audited: 1, accuracy: 1, carriedOver: 0 });
  const { decision, findings } = await calibrateFromLog(own, 'lead', { maxError: 0.1 });
  expect(findings).toMatchObject([{ outcome: 'found', labels: 151 }]);
  expect((await own.run(decision, '3')).answers.fit).toMatchObject({ calibrated: true });
});

test('cut points that do not fit their rating are refused', async () => {
  const [entry] = (await fitLevels(client, lead, examples)).decision.levelCalibration ?? [];
  const parse = (fields: object) => () =>
    defineDecision({ ...lead, levelCalibration: [{ ...entry, ...fields } as never] });
  for (const cutPoints of [
    [1, 2],
    [1, 1, 2],
    [2, 1, 3],
    [0, 1, 2],
    [1, 2, 3.1],
    [1, 2, null],
  ])
    expect(parse({ cutPoints })).toThrow('levelCalibration[0].cutPoints');
  expect(parse({ taughtBy: 'some text' })).toThrow('taughtBy');
});

test('rows that differ only in what the provider does not read count once, and are taught together', async () => {
  const { decide, ...provider } = rater();
  const abilities = { questions: ['score'], readsNamedPart: true };
  const reader = { ...provider, abilities, decide: ({ state }) => decide({ state: state.body }) };
  const client = createDecisions({ providers: [reader] });
  const named = { ...lead, questions: { fit: Decisions.score('How good a fit is `body`?', LEVELS) } };
  const withId = (id: number) => examples.map(({ state, labels }) => ({ state: { body: state, id }, labels }));
  const twice = [...withId(1), ...withId(2)];
  const { decision, findings } = await fitLevels(client, named, twice);
  expect(findings).toMatchObject([{ labels: 300, used: true }]);
  expect((await fitLevels(client, named, twice.toReversed())).decision).toEqual(decision);
  expect((await evaluate(client, decision, withId(3))).questions.fit).toMatchObject({ taught: 150, n: 150 });
});
