import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { local } from '@decisions/sdk/local';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openPage } from '../../../tooling/browser';
import { cliIn } from '../../../tooling/cli';
import { hosts, openaiReply, questions } from '../../../tooling/fixtures';
import {
  hasReferenceData,
  NO_REFERENCE_DATA,
  readReferenceLines,
  referencePath,
} from '../../../tooling/reference-data';
import { reply } from '../../../tooling/test-server';

const reference = (name: string) => readFileSync(referencePath(`labelled/${name}`), 'utf8');

async function setUp(files, handlers) {
  const all = await hosts(handlers);
  return {
    ...all,
    ...cliIn(files, { TYPESAFE_BASE_URL: all.jev.url, OPENAI_BASE_URL: all.openai.url, OPENAI_API_KEY: 'key' }),
  };
}

/** Synthetic rows whose text is the odds that Jev gives them. OpenAI always says yes. */
async function withOdds(rows: string[]) {
  const decision = { name: 'refunds', questions: { refund: questions.refund } };
  const jev = { model: 'jev-1.14.0' };
  const cli = await setUp(
    { 'refunds.json': decision, 'in.csv': `text,Wanted\n${rows.join('\n')}\n` },
    {
      jev: (response, { body }) =>
        reply({ ...jev, answers: { refund: { type: 'noul', noul: Number.parseFloat(body.state) } } })(response),
      openai: reply({ ...openaiReply, answers: openaiReply.answers.slice(0, 1) }),
    },
  );
  return { ...cli, version: jev };
}

test('eval reproduces the reference figures for both providers, and a second look is free', async ({ skip }) => {
  skip(!hasReferenceData, NO_REFERENCE_DATA);
  const recorded = new Map(readReferenceLines('labelled/routing-pt.jsonl').map((row) => [row.state, row.recorded]));
  const { json, contacted } = await setUp(
    {
      'route.json': { name: 'route', questions: { tool: JSON.parse(reference('routing-pt.question.json')) } },
      'in.jsonl': reference('routing-pt.jsonl'),
    },
    {
      jev(response, { body }) {
        const { model, ...answer } = recorded.get(body.state).jev;
        reply({ model, answers: { tool: { type: 'choice', ...answer } } })(response);
      },
      openai(response, { body }) {
        const { model, ...answer } = recorded.get(body.input).openai;
        const probabilities = Object.entries(answer.probabilities).map(([value, probability]) => ({
          value,
          probability,
        }));
        reply({ model, answers: [{ type: 'choice', name: 'tool', ...answer, probabilities }] })(response);
      },
    },
  );
  const figures = ({ questions: { tool } }) => [
    tool.n,
    tool.correct,
    tool.brier.toFixed(4),
    tool.ece.toFixed(4),
    tool.kept,
    tool.wrongAmongKept,
    tool.errorBound.toFixed(3),
  ];
  const command = 'eval route.json in.jsonl --state state --label tool=label';
  const both = await json(`${command} --against openai`);
  expect(figures(both)).toEqual([150, 132, '0.1626', '0.0376', 123, 6, '0.094']);
  expect(figures(both.against)).toEqual([150, 130, '0.1851', '0.0405', 114, 6, '0.101']);
  contacted();
  expect(figures(await json(`${command} --provider openai`))).toEqual(figures(both.against));
  expect(contacted()).toEqual([]);
});

test('eval reads labels as people write them, never sends them, and gates a CI job', async () => {
  const { json, run, jev } = await withOdds(['0.9,YES', '0.8,True', '0.7,0', '0.05, no ', '0.6,', '7,1']);
  const command = 'eval refunds.json in.csv --label refund=wanted';
  const { refund } = (await json(command)).questions;
  expect(refund).toMatchObject({
    n: 4,
    accuracy: 0.75,
    failures: 1,
    kept: 2,
    wrongAmongKept: 0,
    confusions: [{ label: 'no', answer: 'yes', count: 1 }],
  });
  expect([refund.brier, refund.ece, ...refund.interval].map((figure) => figure.toFixed(4))).toEqual([
    '0.2712',
    '0.2625',
    '0.1941',
    '0.9937',
  ]);
  expect(jev.requests.map(({ body }) => body.state).sort()).toEqual(['0.05', '0.7', '0.8', '0.9', '7']);
  expect((await run(`${command} --min-accuracy 0.6`)).code).toBe(0);
  expect(await run(`${command} --min-accuracy 0.7`)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('60.0% of 5 labelled rows'),
  });
  expect((await run(`${command} --state text,wanted`)).stderr).toContain('holds labels');
});

test('an unknown label is refused with its row', async () => {
  const { run, contacted } = await withOdds(['0.9,yes', '0.8,maybe']);
  expect((await run('eval refunds.json in.csv --label refund=wanted')).stderr).toContain(
    'row 3: the label of refund is "maybe"',
  );
  expect(contacted()).toEqual([]);
});

test('--against lists what changed, with a paired test', async () => {
  const { json } = await withOdds([...Array(6).fill('0.1,yes'), '0.9,yes']);
  const { against } = await json('eval refunds.json in.csv --label refund=wanted --against gpt-6-luna');
  expect(against).toMatchObject({
    provider: 'openai',
    questions: { refund: { pairs: 7, fixed: 6, broken: 0, pValue: expect.closeTo(2 / 64, 9) } },
  });
  expect(against.questions.refund.changed[0]).toEqual({ row: 2, label: 'yes', from: 'no', to: 'yes' });
});

test('--report writes one page with three charts, in which markup is text', async (context) => {
  const page = await openPage(context);
  const { json, cwd } = await withOdds(['0.95 <img src=x onerror=alert(1)>,no', '0.8,yes', '0.3,no']);
  await json('eval refunds.json in.csv --label refund=wanted --report report.html');
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(join(cwd, 'report.html')).href);
  expect([await page.locator('svg').count(), await page.locator('img, script').count(), requests.length]).toEqual([
    3, 0, 1,
  ]);
  expect(await page.locator('td.state').textContent()).toBe('0.95 <img src=x onerror=alert(1)>');
});

test('calibrate --write binds a threshold to the wording, the provider and the model', async () => {
  const sure = Array.from({ length: 150 }, (_, at) => (at % 2 ? `0.95 #${at},yes` : `0.05 #${at},no`));
  const { json, run, write, cwd, jev, version } = await withOdds([...sure, ...Array(40).fill('0.9,no')]);
  const { refund } = (await json('calibrate refunds.json in.csv --label refund=wanted --max-error 0.05 --write'))
    .questions;
  expect(refund).toMatchObject([
    { provider: 'jev', model: 'jev-1.14.0', threshold: 0.9, kept: 150 },
    { provider: 'openai', threshold: null },
  ]);
  const saved = JSON.parse(readFileSync(join(cwd, 'refunds.json'), 'utf8'));
  expect(saved.calibration).toMatchObject([{ threshold: 0.9 }, { threshold: null }]);

  const ask = async (odds: number, decision = 'refunds.json') =>
    (await json(`run ${decision} --message ${odds}`)).answers.refund;
  expect(await ask(0.9)).toEqual({ type: 'odds', odds: 0.9, uncertain: true, calibrated: true });
  await run('push refunds.json --publish');
  expect(await ask(0.05, 'refunds')).toMatchObject({ uncertain: false, calibrated: true });

  const byMinConfidence = { uncertain: false, calibrated: false };
  write('reworded.json', { ...saved, questions: { refund: { type: 'odds', instructions: 'Money back?' } } });
  expect(await ask(0.9, 'reworded.json')).toMatchObject(byMinConfidence);
  version.model = 'jev-1.15.0';
  expect(await ask(0.9)).toMatchObject(byMinConfidence);
  jev.handler = reply('', 503);
  expect(await ask(0.9)).toMatchObject({ uncertain: true, calibrated: true });
  write('jev-only.json', { ...saved, calibration: saved.calibration.slice(0, 1) });
  expect(await ask(0.9, 'jev-only.json')).toMatchObject(byMinConfidence);
});

test('calibrate says when labels are too few, and about how many it needs', async () => {
  const { run } = await withOdds(Array(30).fill('0.99,yes'));
  const { stdout } = await run('calibrate refunds.json in.csv --label refund=wanted --provider jev');
  expect(stdout).toMatch(/too few labels. There are 30, and a guarantee of 5.0% needs about 10\d\.\n$/);
});

test('eval and calibrate run with no key on 300 shuffled rows, with the local model', { timeout: 400_000 }, async ({
  skip,
}) => {
  skip(!hasReferenceData, NO_REFERENCE_DATA);
  await local()
    .load({ kinds: ['choice'] })
    .catch((error) => skip(error.message));
  const [header, ...lines] = reference('support-intents.csv').trim().split('\n');
  const [rows] = fc.sample(fc.shuffledSubarray(lines, { minLength: 300, maxLength: 300 }), { seed: 1, numRuns: 1 });
  const intent = JSON.parse(reference('support-intents.question.json'));
  const { json } = cliIn({
    'intent.json': { name: 'intent', questions: { intent } },
    'in.csv': [header, ...rows].join('\n'),
  });
  const flags = 'intent.json in.csv --state text --label intent=label --provider local --timeout 15000';
  const scored = (await json(`eval ${flags}`)).questions.intent;
  expect([scored.n, scored.accuracy > 0.75]).toEqual([300, true]);
  const [found] = (await json(`calibrate ${flags} --max-error 0.15`)).questions.intent;
  expect(found.kept).toBeGreaterThan(150);
});

test('a threshold outlives a broken fallback and too few labels, but not labels that contradict it', async () => {
  const rows = (count: number, label: string) => Array.from({ length: count }, (_, at) => `0.95 #${at},${label}`);
  const { run, write, cwd, openai } = await withOdds(rows(150, 'yes'));
  openai.handler = reply('', 401);
  const calibrate = () => run('calibrate refunds.json in.csv --label refund=wanted --write');
  const saved = () => JSON.parse(readFileSync(join(cwd, 'refunds.json'), 'utf8')).calibration;
  expect(await calibrate()).toMatchObject({ code: 0, stderr: expect.stringContaining('Passing over openai') });

  write('in.csv', ['text,wanted', ...rows(5, 'yes'), ...rows(1, 'yes')].join('\n'));
  expect(await calibrate()).toMatchObject({ code: 1, stderr: expect.stringMatching(/1 rows repeat.*add --cache 0/s) });
  expect(saved()).toHaveLength(1);

  write('in.csv', ['text,wanted', ...rows(150, 'no')].join('\n'));
  expect(await calibrate()).toMatchObject({ code: 1, stderr: expect.stringContaining('will be uncertain') });
  expect(saved()).toMatchObject([{ provider: 'jev', threshold: null }]);
  const { stdout } = await run('run refunds.json --message 0.95 --json');
  expect(JSON.parse(stdout).answers.refund).toMatchObject({ odds: 0.95, uncertain: true, calibrated: true });
});
