import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { local } from '@decisions/sdk/local';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cliIn } from '../../../../tooling/kit/cli';
import { hosts, openaiReply, questions } from '../../../../tooling/kit/fixtures';
import {
  hasReferenceData,
  NO_REFERENCE_DATA,
  readReferenceLines,
  referencePath,
} from '../../../../tooling/kit/reference-data';
import { reply } from '../../../../tooling/kit/test-server';

const reference = (name: string) => readFileSync(referencePath(`labelled/${name}`), 'utf8');

const distinct = (count: number, odds: string, label: string) =>
  Array.from({ length: count }, (_, at) => `${odds} #${at},${label}`);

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

test('a label that is never caught shows in eval and its report, and stops calibrate', async () => {
  const { run, json, cwd } = await withOdds([...distinct(120, '0.01', 'no'), ...distinct(13, '0.010', 'yes')]);
  const args = 'refunds.json in.csv --state text --label refund=Wanted --provider jev';
  expect((await run(`eval ${args} --report out.html`)).stdout).toMatch(/yes +0.0% \(0 of 13\) +- \(0 of 0\)/);
  expect(readFileSync(join(cwd, 'out.html'), 'utf8')).toContain('90.2% (120 of 133)');
  expect((await json(`eval ${args}`)).questions.refund.labels[0]).toMatchObject({ label: 'yes', recall: 0 });
  const { code, stdout } = await run(`calibrate ${args} --max-error 0.3 --write`);
  expect([code, stdout]).toEqual([1, expect.stringContaining('yes: 0 of 13')]);
  expect(stdout).not.toContain('confidence');
  expect(readFileSync(join(cwd, 'refunds.json'), 'utf8')).not.toContain('calibration');
});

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
    kept: 4,
    wrongAmongKept: 1,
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
  const { json } = await withOdds([...distinct(6, '0.1', 'yes'), '0.9,yes']);
  const { against } = await json('eval refunds.json in.csv --label refund=wanted --against gpt-6-luna');
  expect(against).toMatchObject({
    provider: 'openai',
    questions: { refund: { pairs: 7, fixed: 6, broken: 0, pValue: expect.closeTo(2 / 64, 9) } },
  });
  expect(against.questions.refund.changed[0]).toEqual({ row: 2, label: 'yes', from: 'no', to: 'yes' });
});

test('calibrate --write binds a threshold to the wording, the provider and the model', async () => {
  const sure = Array.from({ length: 150 }, (_, at) => (at % 2 ? `0.95 #${at},yes` : `0.05 #${at},no`));
  const { json, run, write, cwd, jev, version } = await withOdds([...sure, ...distinct(40, '0.9', 'no')]);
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

  const lapsed = { uncertain: true, calibrated: false };
  write('reworded.json', { ...saved, questions: { refund: { type: 'odds', instructions: 'Money back?' } } });
  expect(await ask(0.9, 'reworded.json')).toMatchObject(lapsed);
  version.model = 'jev-1.15.0';
  expect(await ask(0.9)).toMatchObject(lapsed);
  jev.handler = reply('', 503);
  expect(await ask(0.9)).toMatchObject({ uncertain: true, calibrated: true });
  write('jev-only.json', { ...saved, calibration: saved.calibration.slice(0, 1) });
  expect(await ask(0.9, 'jev-only.json')).toMatchObject({ odds: 0.97, uncertain: false, calibrated: false });
});

test('calibrate says when labels are too few, and about how many it needs', async () => {
  const { run } = await withOdds(distinct(30, '0.99', 'yes'));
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
  expect(await calibrate()).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/add --cache 0.*1 answer .* repeat/s),
  });
  expect(saved()).toHaveLength(1);

  write('in.csv', ['text,wanted', ...rows(150, 'no')].join('\n'));
  expect(await calibrate()).toMatchObject({ code: 1, stderr: expect.stringContaining('will be uncertain') });
  expect(saved()).toMatchObject([{ provider: 'jev', threshold: null }]);
  const { stdout } = await run('run refunds.json --message 0.95 --json');
  expect(JSON.parse(stdout).answers.refund).toMatchObject({ odds: 0.95, uncertain: true, calibrated: true });
});

const SURE = Array.from({ length: 150 }, (_, at) => `0.95 #${at},yes`);

test('eval shows the threshold in force and where it came from', async () => {
  const { run, json, write, version } = await withOdds(SURE);
  const flags = 'refunds.json in.csv --label refund=wanted --provider jev --cache 0';
  write('empty.json', { name: 'refunds', questions: { refund: questions.refund }, calibration: [] });
  const onEmpty = `eval ${flags.replace('refunds.json', 'empty.json')}`;
  expect((await run(onEmpty)).stdout).toMatch(/Threshold +0.70, from minConfidence/);
  write('config.mjs', 'export default { defaults: { minConfidence: 0.925 } };');
  expect((await run(`${onEmpty} --config config.mjs`)).stdout).toMatch(
    /0.925, from minConfidence.*\n.*0.0% \(0 of 150\)/,
  );
  await run(`calibrate ${flags} --write`);
  expect((await run(`eval ${flags}`)).stdout).toMatch(/Threshold +0.90, calibrated for an error under 5.0%/);
  version.model = 'jev-1.15.0';
  expect((await run(`eval ${flags}`)).stdout).toMatch(
    /Threshold +0.90, with no guarantee. CALIBRATION LAPSED: .*model/,
  );
  expect((await json(`eval ${flags}`)).questions.refund.thresholds).toEqual([
    { from: 'lapsed', lapsed: 'model', threshold: 0.9, maxError: 0.05, answers: 150 },
  ]);
});

test('the first state is shown as it is sent, and --state-object sends one column as an object', async () => {
  const { run, jev, cwd } = await withOdds(SURE);
  const flags = 'refunds.json in.csv --label refund=wanted --provider jev';
  expect((await run(`eval ${flags}`)).stderr).toMatch(/as sent: "0.95 #0"\n.*--state-object/);
  jev.handler = reply({ model: 'jev-1.14.0', answers: { refund: { type: 'noul', noul: 0.95 } } });
  expect((await run(`calibrate ${flags} --state-object --write`)).stderr).toContain('as sent: {"text":"0.95 #0"}');
  const calibrated = async (state: string) =>
    JSON.parse((await run(`run refunds.json ${state} --json`)).stdout).answers.refund.calibrated;
  expect([await calibrated('--state {"text":"a"}'), await calibrated('--message a')]).toEqual([true, false]);

  const batch = 'batch refunds.json in.csv --state text --out out.csv';
  await run(`${batch} --state-object`);
  expect(readFileSync(join(cwd, 'out.csv'), 'utf8')).toContain('0.95 #149');
  expect((await run(batch)).code).not.toBe(0);
});

test('calibrate --write pushes a stored name as a new version, and says how to publish it', async () => {
  const { run, json, version } = await withOdds(SURE);
  version.model = 'jev-latest';
  await run('push refunds.json --publish');
  expect(await run('calibrate refunds in.csv --label refund=wanted --provider jev --write')).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/alias hides changes.*decisions publish refunds 2/s),
  });
  expect(await json('versions refunds')).toMatchObject([{ current: true }, { version: 2, current: false }]);
  expect((await json('run refunds@2 --message 0.95')).answers.refund.calibrated).toBe(true);
});

test('calibrate calls a bare minimum that', async () => {
  const { run } = await withOdds([...SURE, '0.95 a,no', '0.95 b,no']);
  const { stdout } = await run('calibrate refunds.json in.csv --label refund=wanted --provider jev --max-error 0.01');
  expect(stdout).toMatch(/undecided.*the bare minimum, with every answer kept and right, is 528\.\n$/);
});

test('--against refuses a renamed option, by name and for free', async () => {
  const choice = (...names) => ({
    name: 'route',
    questions: {
      team: { type: 'choice', instructions: 'Team?', options: Object.fromEntries(names.map((name) => [name, null])) },
    },
  });
  const { run, contacted } = await setUp({
    'a.json': choice('billing', 'tech', 'sales'),
    'renamed.json': choice('billing', 'technical', 'sales'),
    'dropped.json': choice('billing', 'sales'),
    'in.csv': 'text,team\na,billing\nb,tech\n',
  });
  const refusal = async (other) => (await run(`eval a.json in.csv --label team=team --against ${other}`)).stderr;
  expect(await refusal('renamed.json')).toContain('has no "tech", and has "technical"');
  expect(await refusal('dropped.json')).toContain('has no "tech".');
  expect(contacted()).toEqual([]);
});

test('--against is refused for free when it has no key, or is the first side', async () => {
  const { jev, openai, contacted } = await hosts();
  const files = { 'd.json': { refund: questions.refund }, 'in.csv': 'text,wanted\na,yes\n' };
  const refusal = async (against, env) =>
    (await cliIn(files, env).run(`eval d.json in.csv --label refund=wanted --against ${against}`)).stderr;
  const [onlyJev, onlyOpenai] = [
    { TYPESAFE_BASE_URL: jev.url },
    { OPENAI_BASE_URL: openai.url, OPENAI_API_KEY: 'key' },
  ];
  expect(await refusal('openai', onlyJev)).toMatch(/cannot be asked.*OPENAI_API_KEY/);
  expect(await refusal('openai', onlyOpenai)).toMatch(/openai with itself.*TYPESAFE_API_KEY/);
  for (const against of ['jev', 'jev-latest', 'd.json'])
    expect(await refusal(against, onlyJev)).toContain('jev with itself');
  expect(contacted()).toEqual([]);
});

test('what was measured is shown when the --against side fails', async () => {
  const { run, openai } = await withOdds(['0.9,yes']);
  openai.handler = reply('', 401);
  const { code, stdout, stderr } = await run('eval refunds.json in.csv --label refund=wanted --against openai --json');
  expect([code, JSON.parse(stdout).questions.refund.accuracy]).toEqual([1, 1]);
  expect(stderr).toContain('nothing was compared');
});

test('an uncalibrated yes-or-no has no threshold in the terminal, the JSON or the report', async () => {
  const { run, json, cwd } = await withOdds([...distinct(10, '0.99', 'yes'), ...distinct(10, '0.6', 'no')]);
  const command = 'eval refunds.json in.csv --label refund=wanted';
  const { stdout } = await run(`${command} --report report.html`);
  for (const text of [stdout, readFileSync(join(cwd, 'report.html'), 'utf8')]) {
    expect(text).toMatch(/none.*so every answer is kept.*20 of 20.*10 of 20; at most/s);
    expect(text).not.toMatch(/0\.70\b|minConfidence|threshold in force/);
  }
  expect((await json(command)).questions.refund).toMatchObject({
    kept: 20,
    wrongAmongKept: 10,
    thresholds: [{ from: 'none' }],
  });
});

test('copied rows save no guarantee, win no comparison, and are named above the figures', async () => {
  const { run, cwd } = await withOdds([
    ...Array(50)
      .fill(distinct(4, '0.01', 'no'))
      .flat(),
    '0.5,',
  ]);
  const flags = 'refunds.json in.csv --label refund=wanted';
  expect(await run(`calibrate ${flags} --write`)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('too few labels. There are 4,'),
  });
  expect(readFileSync(join(cwd, 'refunds.json'), 'utf8')).not.toContain('calibration');

  const { stdout, stderr } = await run(`eval ${flags} --against openai --report report.html`);
  expect(stderr.match(/196 rows repeat/g)).toHaveLength(1);
  const page = readFileSync(join(cwd, 'report.html'), 'utf8');
  expect(page).toMatch(/196 rows repeat.*Left out 1 row .*Accuracy/s);
  for (const text of [stdout, page])
    for (const fact of ['39.8% to 100.0%', 'at most 52.7%', 'No clear winner', 'fixed 0 and broke 4'])
      expect(text).toContain(fact);
});

test('--write withdraws a threshold that the labels show to miss its target', async () => {
  const { run, json, write } = await withOdds(SURE);
  const calibrate = 'calibrate refunds.json in.csv --label refund=wanted --provider jev --write';
  await run(calibrate);
  write('in.csv', ['text,wanted', ...distinct(60, '0.95', 'no'), ...distinct(3, '1', 'yes')].join('\n'));
  expect(await run(calibrate)).toMatchObject({ code: 1, stdout: expect.stringContaining('The saved one misses') });
  expect((await json('run refunds.json --message 0.95')).answers.refund.uncertain).toBe(true);
});
