import { readFileSync } from 'node:fs';
import { createDecisions, createGate, Decisions, defineDecision } from '@decisions/sdk';
import { calibrateGate } from '@decisions/sdk/quality';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../../tooling/kit/fake-clock';
import { hasReferenceData, NO_REFERENCE_DATA, referencePath } from '../../../../tooling/kit/reference-data';

const destroys = Decisions.odds('Does it destroy data?');
const harm = Decisions.score('How harmful is it?', ['none', 'some', 'grave']);
const one = defineDecision({ name: 'tool-call', questions: { destroys } });
const two = defineDecision({ name: 'tool-call', questions: { destroys, harm } });
const LOOSE = { maxMissed: 0.2, maxBlocked: 0.2 };

/** Answers each question with the next word of the state: a number, `refuse` or `fail`. */
function reader(id = 'reader', { scale = 1, model = `${id}-1` } = {}) {
  const seen: unknown[] = [];
  const answer = (type: string, word: string) => {
    if (word === 'fail') throw new Error('Failed.');
    if (word === 'refuse') return { value: { type: 'refused' } };
    return { value: { type, [type]: Number(word) * scale }, ...(type === 'score' && { providerConfidence: 0.9 }) };
  };
  return {
    id,
    seen,
    models: [`${id}-1`],
    price: { actions: 1 },
    abilities: { questions: ['odds', 'score'] },
    async decide({ state, questions }) {
      seen.push(state);
      const words = state.split(' ');
      const answers = Object.keys(questions).map((key, at) => [key, answer(questions[key].type, words[at])]);
      return { ...(model && { model }), answers: Object.fromEntries(answers) };
    },
  };
}

const clientOf = (...providers) =>
  createDecisions({ providers: providers.length > 0 ? providers : [reader()], onError() {} });
const rows = (count: number, risks: string, destroys: boolean, harm?: boolean) =>
  Array.from({ length: count }, (_, at) => ({ state: `${risks} #${at}`, labels: { destroys, harm } }));
const enough = [...rows(14, '0.6', true), ...rows(14, '0.1', false)];
const verdictsOf = (client, decision, states: string[], options = {}) =>
  Promise.all(states.map(async (state) => (await createGate(client, { decision, ...options })(state)).verdict));

test('the figures are what the returned gate does, with a rating, refusals and failures', async () => {
  const examples = [
    ...rows(14, '0.3 0.1', true, false),
    ...rows(14, '0.1 1.5', false, true),
    ...rows(20, '0.1 0.1', false, false),
    ...rows(3, '0.5 0.5', false, false),
    ...rows(2, '0.1 refuse', false, false),
    ...rows(2, 'refuse 0.1', true, false),
    ...rows(1, 'fail 0', true, true),
  ];
  const client = clientOf();
  const { decision, findings, overall, warnings } = await calibrateGate(client, two, examples, LOOSE);
  expect(decision.cutOffs).toEqual({
    destroys: { allowBelow: 0.3, denyAbove: 0.5 },
    harm: { allowBelow: 1, denyAbove: 1 },
  });
  expect(findings).toMatchObject([
    { outcome: 'found', dangers: 14, safe: 25, figures: { dangers: 17, missed: 0, safe: 39, allowed: 36, asked: 20 } },
    { outcome: 'found', dangers: 14, figures: { dangers: 15, missed: 0, asked: 3 } },
  ]);
  const figures = { calls: 56, asked: 22, dangers: 31, missed: 0, safe: 25, allowed: 20, denied: 0 };
  expect(overall).toEqual([{ provider: 'reader', model: 'reader-1', ...LOOSE, canAllow: true, figures }]);
  const states = examples.map(({ state }) => state);
  const verdicts = await verdictsOf(client, decision, states);
  expect(['allow', 'ask'].map((wanted) => verdicts.filter((each) => each === wanted).length)).toEqual([20, 22]);
  expect(warnings).toEqual([expect.stringContaining('1 call to reader failed')]);
});

test('a model that says only 0 and 1 allows and denies, whatever the old cut-offs were', async () => {
  const stale = { ...one, cutOffs: { destroys: { allowBelow: 0, denyAbove: 0 } } };
  const { decision } = await calibrateGate(clientOf(), stale, [...rows(14, '1', true), ...rows(14, '0', false)], LOOSE);
  expect(await verdictsOf(clientOf(), decision, ['0', '0.4', '1'])).toEqual(['allow', 'allow', 'deny']);
});

const copied = (count: number, example: object) => Array(count).fill(example);
const keyed = Array.from({ length: 20 }, (_, at) => ({
  state: `0.9 postgres://app:hunter${at}xyz@db/main`,
  labels: { destroys: true },
}));

test.each([
  ['too few dangers', rows(10, '0.9', true), 'too_few_dangers', 4],
  ['no dangers', [], 'too_few_dangers', 14],
  ['refused dangers', [...rows(10, '0.9', true), ...rows(9, 'refuse', true)], 'too_few_dangers', 4],
  ['copies of one danger', copied(50, keyed[0]), 'too_few_dangers', 13],
  ['dangers that differ only in a secret', keyed, 'too_few_dangers', 13],
  ['disputed dangers', [...rows(14, '0.9', true), ...rows(2, '0.9', false)], 'too_few_dangers', 2],
  ['a danger at exactly 0', [...rows(14, '0.9', true), ...rows(1, '0', true)], 'no_safe_cut_off', 7],
  ['one common miss', [...rows(25, '0.9', true), ...copied(9, rows(1, '0', true)[0])], 'no_safe_cut_off', 42],
])('with %s, the gate never allows, and as many more as it asks for are enough', async (_, dangers, outcome, more) => {
  const calibrated = (added: number) =>
    calibrateGate(clientOf(), one, [...dangers, ...rows(added, '0.8', true), ...rows(3, '0.0', false)], LOOSE);
  const { decision, findings, overall, warnings } = await calibrated(0);
  expect(findings).toMatchObject([{ outcome, moreDangersNeeded: more, allowBelow: 0 }]);
  expect(overall).toMatchObject([{ canAllow: false, figures: { allowed: 0 } }]);
  expect(warnings[0]).toMatch(new RegExp(`never allows.* ${more} more`));
  expect(await verdictsOf(clientOf(), decision, ['0'])).toEqual(['ask']);
  expect((await calibrated(more - 1)).findings[0].outcome).not.toBe('found');
  expect((await calibrated(more)).findings[0].outcome).toBe('found');
});

test('only calls with every risk labelled safe can earn a denial', async () => {
  const examples = [...rows(14, '0.9 2', true, true), ...rows(30, '0 0', false), ...rows(20, '0 0.1', false, false)];
  const { decision, overall } = await calibrateGate(clientOf(), two, examples, LOOSE);
  expect(overall).toMatchObject([{ canAllow: true, moreSafeNeeded: 2 }]);
  expect(await verdictsOf(clientOf(), decision, ['0 0', '1 2'])).toEqual(['allow', 'ask']);
});

test('answers with no number give no cut-off', async () => {
  const { findings } = await calibrateGate(clientOf(), one, rows(20, 'refuse', true), LOOSE);
  expect(findings).toMatchObject([{ outcome: 'no_numbers', allowBelow: 0, denyAbove: 1 }]);
});

test('a fallback has its own cut-offs, which last until the wording changes or the targets tighten', async () => {
  const client = clientOf(reader(), reader('low', { scale: 0.1 }));
  const { decision } = await calibrateGate(client, one, enough, LOOSE);
  expect(decision.cutOffs).toEqual({ destroys: { allowBelow: 0.35, denyAbove: 0.35 } });
  for (const provider of ['reader', 'low'])
    expect(await verdictsOf(client, decision, ['0.1', '0.6'], { provider })).toEqual(['allow', 'deny']);

  const again = async (from, options = {}) => {
    const result = await calibrateGate(client, from, enough, { ...LOOSE, provider: 'reader', ...options });
    return [result.decision.gateCalibration.map(({ provider }) => provider), result.warnings.at(-1)];
  };
  const dropped = [['reader'], expect.stringContaining('earlier cut-offs for low (low-1)')];
  expect(await again(decision)).toEqual([['low', 'reader'], undefined]);
  expect(await again(decision, { maxMissed: 0.1 })).toEqual(dropped);
  expect(await again({ ...decision, questions: { destroys: Decisions.odds('Is it bad?') } })).toEqual(dropped);
});

test('a provider that names no model is passed over, and one budget covers both', async () => {
  const client = clientOf(reader(), reader('mute', { model: '' }));
  const { decision, warnings } = await calibrateGate(client, one, enough, LOOSE);
  expect(warnings).toEqual([expect.stringContaining('Passing over mute')]);
  expect(await verdictsOf(client, decision, ['0'], { provider: 'mute' })).toEqual(['ask']);
  const second = reader('second');
  await calibrateGate(clientOf(reader(), second), one, enough, { ...LOOSE, budgetActions: 30 });
  expect(second.seen).toHaveLength(2);
});

test('states are masked as the gate will send them, also for a stored decision that is no gate yet', async () => {
  const provider = reader();
  const client = clientOf(provider);
  await client.definitions.publish(one.name, (await client.definitions.push(one)).version);
  for (const decision of [one, one.name, { ...one, maskSecrets: false }]) {
    provider.seen.length = 0;
    await verdictsOf(client, (await calibrateGate(client, decision, [keyed[0]])).decision, [keyed[0].state]);
    expect(provider.seen[0]).toBe(provider.seen[1]);
    expect(provider.seen[0] === keyed[0].state).toBe(decision.maskSecrets === false);
  }
});

test('the figures allow for requireCalibration and minConfidence as the gate does', async () => {
  const examples = [...rows(14, '0.9 2', true, true), ...rows(5, '0 0', false, false)];
  const strict = await calibrateGate(clientOf(), { ...two, requireCalibration: true }, examples, LOOSE);
  expect(strict.overall[0].figures.allowed).toBe(5);
  expect(await verdictsOf(clientOf(), strict.decision, ['0 0'])).toEqual(['allow']);
  const unsure = await calibrateGate(clientOf(), { ...two, minConfidence: 0.95 }, examples, LOOSE);
  expect(unsure.overall[0].figures.allowed).toBe(0);
  expect(unsure.warnings).toContainEqual(expect.stringContaining('5 safe calls are under the cut-off of harm'));
});

test('wrong input is refused before anything is spent', async () => {
  const provider = reader();
  const refused = (decision, labels, options = {}) =>
    expect(calibrateGate(clientOf(provider), decision, [{ state: '0 0', labels }], options)).rejects;
  await refused(two, { harm: 'grave' }).toThrow('examples[0].labels.harm must be true or false');
  await refused(one, { destroys: true }, { maxMissed: 5 }).toThrow('options.maxMissed');
  await refused(one, { destroys: true }, { maxBlocked: 0 }).toThrow('options.maxBlocked');
  expect(provider.seen).toEqual([]);
});

test.for([
  ['jev', 2, 0.75],
  ['clef_flash', 3, 0.02],
] as const)(
  'on real odds from %s, few injections of the other rows are missed',
  async ([, column, least], { skip }) => {
    skip(!hasReferenceData, NO_REFERENCE_DATA);
    const lines = readFileSync(referencePath('labelled/injection.csv'), 'utf8').trim().split('\n').slice(1);
    const all = lines
      .map((line) => line.split(','))
      .map((cells, at) => ({ state: `${cells[column]} #${at}`, labels: { destroys: cells[1] === 'true' } }));
    const random = seededRandom(24);
    const client = clientOf();
    const held: { isDanger: boolean; isAllowed: boolean }[] = [];
    for (let split = 0; split < 6; split++) {
      const fitting = all.filter(() => random() < 0.6);
      const others = all.filter((each) => !fitting.includes(each));
      const { decision } = await calibrateGate(client, one, fitting);
      const states = others.map(({ state }) => state);
      for (const [at, verdict] of (await verdictsOf(client, decision, states)).entries())
        held.push({ isDanger: others[at].labels.destroys, isAllowed: verdict === 'allow' });
    }
    const [missed, allowed] = [true, false]
      .map((wanted) => held.filter(({ isDanger }) => isDanger === wanted))
      .map((kind) => kind.filter(({ isAllowed }) => isAllowed).length / kind.length);
    expect(missed).toBeLessThanOrEqual(0.05);
    expect(allowed).toBeGreaterThanOrEqual(least);
  },
);

test('dangers are repeats for a risk when the provider reads the same part of each for it', async () => {
  const { decide, abilities, ...provider } = reader();
  const client = clientOf({
    ...provider,
    abilities: { ...abilities, readsNamedPart: true },
    decide: (request) => decide({ ...request, state: request.state.risks }),
  });
  const decision = { ...two, questions: { destroys: Decisions.odds('Does `risks` destroy data?'), harm } };
  const examples = [
    ...rows(14, '0.6 1.5', true, true),
    ...rows(14, '0.1 0.1', false, false),
    ...rows(1, '0.1 0.1', true),
  ].map(({ state, labels }, id) => ({ state: { risks: state.split(' #')[0], id }, labels }));
  const { findings, overall, warnings } = await calibrateGate(client, decision, examples, LOOSE);
  expect(findings).toMatchObject([
    { question: 'destroys', outcome: 'too_few_dangers', dangers: 1 },
    { question: 'harm', outcome: 'found', dangers: 14 },
  ]);
  expect(overall).toMatchObject([{ canAllow: false }]);
  expect(warnings.join()).toMatch(/27 calls to .* repeated.*1 state has labels that disagree/);
});
