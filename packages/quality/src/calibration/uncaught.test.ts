import { createDecisions, Decisions } from '@decisions/sdk';
import { calibrate, calibrateFromLog, evaluate } from '@decisions/sdk/quality';
import { expect, test } from 'vitest';
import { custom } from '../../../../tooling/kit/fixtures';
import { calibrated, deployed, echo, refunds } from '../../../../tooling/kit/refund-traffic';

/** Each state starts with the answer that it gets. */
const rows = (count: number, answer: string | number, refund: string | boolean) =>
  Array.from({ length: count }, (_, at) => ({ state: `${answer} ${refund} #${at}`, labels: { refund } }));
const calibrateOn = (examples, decision = refunds) =>
  calibrate(createDecisions({ providers: [echo()] }), decision, examples, { maxError: 0.2 });
const ordinary = rows(200, 0.01, false);

function parrot(question) {
  const decide = async ({ state }) => {
    const [word] = state.split(' ');
    const value = question.type === 'score' ? { type: 'score', score: Number(word) } : { type: 'choice', choice: word };
    return { model: 'parrot-1', answers: { refund: { value, providerConfidence: 0.9 } } };
  };
  const provider = { ...custom('parrot', decide), abilities: { questions: ['choice', 'score'] } };
  return [createDecisions({ providers: [provider] }), { name: 'kinds', questions: { refund: question } }] as const;
}

test.each([
  [Decisions.choice('Which?', { ordinary: null, fraud: null }), 'ordinary'],
  [Decisions.score('How bad?', ['ordinary', 'fraud']), 0],
])('a label that is never caught is named in place of a guarantee: $type', async (question, answer) => {
  const examples = [...rows(200, answer, 'ordinary'), ...rows(13, answer, 'fraud')];
  const { decision, findings, evaluations } = await calibrate(...parrot(question), examples, { maxError: 0.2 });
  expect(findings).toMatchObject([
    { outcome: 'vacuous', threshold: null, uncaught: [{ label: 'fraud', caught: 0, kept: 13 }] },
  ]);
  expect(decision.calibration).toBeUndefined();
  expect(evaluations[0].questions.refund.labels).toEqual([
    { label: 'fraud', n: 13, answered: 0, correct: 0, recall: 0, precision: null },
    { label: 'ordinary', n: 200, answered: 213, correct: 200, recall: 1, precision: 200 / 213 },
  ]);
});

test.each([
  [0, 5, 'found'],
  [0, 6, 'vacuous'],
  [2, 13, 'vacuous'],
  [6, 25, 'found'],
])('yes caught %i of %i times is %s', async (caught, all, outcome) => {
  const examples = [...ordinary, ...rows(caught, 0.99, true), ...rows(all - caught, 0.01, true)];
  expect((await calibrateOn(examples)).findings).toMatchObject([{ outcome }]);
});

test('copies of one miss, and misses that reach a person, only give a warning', async () => {
  const copied = await calibrateOn([
    ...ordinary,
    ...Array(13)
      .fill(rows(1, 0.01, true))
      .flat(),
  ]);
  expect(copied.findings).toMatchObject([{ outcome: 'found' }]);
  expect(copied.warnings.at(-1)).toContain('(yes: 0 of 1)');
  expect(await calibrateOn([...ordinary, ...rows(60, 0.4, true)])).toMatchObject({
    findings: [{ outcome: 'found', kept: 200 }],
    warnings: [expect.stringContaining('every row labelled yes uncertain')],
  });
});

test('among 30 options, a short run of misses is chance', async () => {
  const options = Array.from({ length: 30 }, (_, at) => `o${at}`);
  const examples = options.flatMap((label, at) => rows(at === 1 ? 2 : 7, at < 2 ? 'o29' : label, label));
  const question = Decisions.choice('Which?', Object.fromEntries(options.map((each) => [each, null])));
  const { findings } = await calibrate(...parrot(question), examples, { maxError: 0.2 });
  expect(findings).toMatchObject([{ outcome: 'found' }]);
});

test.each([200, 5])('a saved threshold that never catches a label is withdrawn, beside %i others', async (count) => {
  const examples = [...rows(count, 0.01, false), ...rows(8, 0.01, true)];
  const { decision, findings, warnings } = await calibrateOn(examples, calibrated({ maxError: 0.5 }));
  expect(findings).toMatchObject([{ outcome: 'refuted', uncaught: [{ label: true }] }]);
  expect(decision.calibration).toMatchObject([{ threshold: null }]);
  expect(decision.calibration[0]).not.toHaveProperty('uncaught');
  expect(warnings).toEqual([expect.stringContaining('(yes: 0 of 8)')]);
});

test('audits give no such guarantee either', async () => {
  const { client, sendNew } = await deployed(refunds);
  await sendNew(150, '0.01', false);
  await sendNew(8, '0.01', true);
  const { decision, findings } = await calibrateFromLog(client, 'refunds', { maxError: 0.2 });
  expect([decision.calibration, findings[0].uncaught]).toEqual([undefined, [{ label: true, caught: 0, kept: 8 }]]);
});

test('an answer that no row has as its label has a precision and no recall', async () => {
  const examples = [...rows(3, 0.1, false), ...rows(1, 0.9, false), ...rows(1, 'refuse', true)];
  const { questions } = await evaluate(createDecisions({ providers: [echo()] }), refunds, examples);
  expect(questions.refund.labels).toMatchObject([
    { label: false, recall: 0.75, precision: 1 },
    { label: true, n: 0, recall: null, precision: 0 },
  ]);
});
