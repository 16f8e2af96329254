import { existsSync, readFileSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createDecisions } from '@decisions/sdk';
import { local, MAX_LEARNED_BYTES } from '@decisions/sdk/local';
import { scripted } from '@decisions/sdk/testing';
import { beforeEach, expect, test } from 'vitest';
import { cliIn } from '../../../../tooling/kit/cli';
import { ROOT } from '../../../../tooling/kit/run-node';

// Synthetic. Each team also takes topics that its name does not suggest, so only labels can show them.
const TOPICS = {
  billing: ['I was billed twice', 'Please delete my account', 'My password does not work'],
  tech: ['The app crashes', 'The discount code is refused', 'The invoice page is blank'],
  sales: ['What does the team plan cost', 'Do you have an API', 'Can we pay by bank transfer'],
};
const OPENINGS = ['', 'Hi. ', 'Hello team. ', 'Good morning. ', 'Quick one. ', 'Me again. '];
const ENDINGS = ['.', '. Thanks.', '. Any news?', '. Regards, Sam.', '. It is urgent.'];
const tickets = OPENINGS.flatMap((opening) =>
  ENDINGS.flatMap((ending) =>
    Object.entries(TOPICS).flatMap(([team, topics]) => topics.map((topic) => [opening + topic + ending, team])),
  ),
);
const csv = (rows: string[][]) => rows.map((row) => row.map((cell) => `"${cell}"`).join(',')).join('\n');
const few = csv([['text', 'team'], ...tickets.slice(0, 54)]);

const section = readFileSync(join(ROOT, 'README.md'), 'utf8').split('## Learn from your labels')[1];
const [decisionFile, script] = [...section.matchAll(/^```\w+\n(.*?)^```/gms)].map(([, code]) => code);
const { team } = JSON.parse(decisionFile).questions;
const triage = { questions: { team }, timeoutMs: 15_000 };
const LEARN = 'learn triage.json few.csv --label team=team';

const model = local();
beforeEach(({ skip }) => model.load({ kinds: ['choice'] }).catch((error) => skip(error.message)));

test("the README's commands label, learn, calibrate and run, with no key", { timeout: 300_000 }, async () => {
  const { run, cwd } = cliIn({
    'triage.json': decisionFile,
    'tickets.csv': csv([['text'], ...tickets.map(([text]) => [text])]),
  });
  const outputs = new Map();
  for (const line of script.trim().split('\n')) {
    const [, ...args] = [...line.split(' #')[0].matchAll(/"(.*?)"|\S+/g)].map(([word, quoted]) => quoted ?? word);
    if (args[0] === 'console') {
      // What a person does there.
      const client = createDecisions({ store: `sqlite:${join(cwd, '.decisions/decisions.db')}` });
      for (const { decisionId, state } of await client.reviews.pending({ limit: 1000 }))
        await client.reviews.label(decisionId, { team: new Map(tickets).get(state) });
      await client.close();
    } else {
      const { code, stdout, stderr } = await run(args);
      expect(code, stderr).toBe(0);
      outputs.set(args[0], stdout + stderr);
    }
  }
  const [, heldOut] = outputs.get('learn').match(/Held out (\d+) of 270 rows/);
  const [calibration] = JSON.parse(readFileSync(join(cwd, 'triage.json'), 'utf8')).calibration;
  expect(calibration).toMatchObject({ provider: 'local', labels: Number(heldOut), threshold: expect.any(Number) });
  expect(outputs.get('run')).toContain(`local (${calibration.model})`);
  expect(outputs.get('run')).toMatch(/billing.*\+learned-/s);
  expect(outputs.get('run')).not.toMatch(/uncertain|lapsed/);
});

test('--learned is used, or the command says why not', { timeout: 300_000 }, async () => {
  const { run, json, cwd, write } = cliIn({
    'triage.json': triage,
    'few.csv': few,
    'hosted.json': { ...triage, provider: 'jev' },
    'reworded.json': { ...triage, questions: { team: { ...team, instructions: 'Who?' } } },
    'gate.json': { questions: { risk: { type: 'odds', instructions: 'Risky?' } }, provider: 'jev' },
    'config.mjs': "export default { defaults: { provider: 'jev', model: 'jev-1.13.0' } };",
    'huge.json': '',
    'elsewhere.mjs': `import { local } from '${pathToFileURL(join(ROOT, 'packages/sdk/dist/local.js'))}';
      process.env.HF_HUB_OFFLINE = '1';
      export default { providers: [local({ cacheDir: 'empty' })] };`,
  });
  const { heldOut, findings } = await json(`${LEARN} --hold-out 0.2 --out a.json`);
  expect(findings).toMatchObject([{ question: 'team', used: true, examples: 54 - heldOut }]);
  const evaluation = await json('eval triage.json few.csv --label team=team --learned a.json');
  expect(evaluation.questions.team).toMatchObject({ n: heldOut, taught: 54 - heldOut });

  const learned = { provider: 'local', model: expect.stringContaining('+learned-') };
  expect(await json('run triage.json --learned a.json --config config.mjs', 'Hi')).toMatchObject(learned);
  expect(await json('run hosted.json --learned a.json --fallback local', 'Hi')).toMatchObject(learned);
  expect((await run('run reworded.json --learned a.json', 'Hi')).stderr).toContain(
    'a.json was learned for another wording or model of team',
  );

  truncateSync(join(cwd, 'huge.json'), MAX_LEARNED_BYTES + 1);
  write('other.json', { ...JSON.parse(readFileSync(join(cwd, 'a.json'), 'utf8')), version: 99 });
  for (const [args, message] of [
    ['run hosted.json --learned a.json', "the decision's provider is jev"],
    ['gate gate.json --learned a.json', "the decision's provider is jev"],
    ['run triage.json --learned a.json --config elsewhere.mjs', 'could not fetch'],
    [`${LEARN} --out b.json --config elsewhere.mjs`, 'could not fetch'],
    ['run triage.json --learned huge.json', `huge.json is ${MAX_LEARNED_BYTES + 1} bytes long`],
    ['run triage.json --learned a.json --learned other.json', 'other.json is in version 99'],
  ]) {
    const { code, stderr } = await run(args, '"Hi"');
    expect([code, stderr]).toEqual([expect.toSatisfy((code) => code > 0), expect.stringContaining(message)]);
  }

  const batch = 'batch triage.json few.csv --state text --prefix new_ --out out.csv --learned a.json';
  await json(batch);
  await json(`${LEARN} --out a.json`);
  expect((await run(batch)).stderr).toContain('or learned model than local now has');
});

test('learn replaces no other file, and writes nothing when it is stopped', async () => {
  const { run, start, cwd } = cliIn({ 'triage.json': triage, 'few.csv': few });
  symlinkSync('few.csv', join(cwd, 'link.json'));
  for (const out of ['triage.json', 'link.json'])
    expect((await run(`${LEARN} --out ${out}`)).stderr).toContain(`${out} already exists, and is not a learned file`);

  const { child, finished } = start(`${LEARN} --out a.json`);
  child.stderr.on('data', (text) => {
    if (!child.killed && String(text).includes('Reading the examples')) child.kill('SIGINT');
  });
  expect(await finished).toMatchObject({ code: 1, stderr: expect.stringContaining('Stopped. Nothing was written') });
  expect(existsSync(join(cwd, 'a.json'))).toBe(false);
});

test('--from-log takes only labels that people gave, that still fit, on states that were kept', async () => {
  const { run, cwd } = cliIn({ 'triage.json': triage });
  const store = `sqlite:${join(cwd, 'log.db')}`;
  const client = createDecisions({ providers: [scripted({ team: 'sales' })], store });
  const earlier = { name: 'triage', questions: { team: { ...team, options: { ...team.options, legal: null } } } };
  async function call(state: string, label?: string, options = {}) {
    const { decisionId } = await client.run(earlier, state, { logState: 'full', ...options });
    if (label) await client.reviews.label(decisionId, { team: label });
  }
  await call('I was billed twice', 'billing');
  await call('The app crashes', 'tech');
  await call('Nobody labelled this');
  await call('See you in court', 'legal');
  await call('Not kept', 'sales', { logState: 'none' });
  await call('Forget me', 'sales', { subject: 'sam' });
  await client.logs.erase({ subject: 'sam' });
  await client.close();

  const args = ['learn', 'triage.json', '--from-log', '--store', store, '--out', 'a.json'];
  const { code, stdout, stderr } = await run(args);
  expect(code, stderr).toBe(0);
  expect(stdout).toMatch(/on 2 examples\. Not used.*\n {2}Few labels: billing, tech\n {2}No labels: sales\n/);
  expect(stderr).toMatch(/Left out 1 call whose whole state.*Left out 1 label .*2 labels were given under another/s);
  expect((await run([...args, '--until', '1d'])).stderr).toContain('no labelled calls of "triage"');
});
