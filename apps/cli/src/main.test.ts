import { execFileSync } from 'node:child_process';
import { chmodSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { cliIn } from '../../../tooling/kit/cli';
import { hosts, image, jevReply, questions } from '../../../tooling/kit/fixtures';
import { reply } from '../../../tooling/kit/test-server';

const triage = { name: 'triage', questions };

async function setUp() {
  const all = await hosts();
  const env = {
    TYPESAFE_BASE_URL: all.jev.url,
    OPENAI_BASE_URL: all.openai.url,
    OPENAI_EU_BASE_URL: all.eu.url,
    OPENAI_API_KEY: 'key',
  };
  return {
    ...all,
    ...cliIn({ 'triage.json': triage, 'photo.PNG': Buffer.from(image.data, 'base64'), 'broken.json': '{' }, env),
  };
}

test('run takes a message, a state or standard input, and draws bars', async () => {
  const { run, json, jev } = await setUp();
  const { stdout } = await run('run triage.json --message hello');
  expect(stdout).toMatch(/team: billing \(confidence 0.88\)\n {2}billing +█{22}░{2} +92.0%/);
  await json('run triage.json --state {"a":1}');
  await json('run triage.json', '["piped"]\n');
  expect(jev.requests.map(({ body }) => body.state)).toEqual(['hello', { a: 1 }, ['piped']]);
});

test('run takes images and routing flags, and --explain calls nobody', async () => {
  const { json, contacted } = await setUp();
  expect(await json('run triage.json --message x --image photo.PNG')).toMatchObject({
    provider: 'openai',
    rule: 'images',
  });
  expect(await json('run triage.json --explain --region eu')).toEqual({
    provider: 'openai',
    model: 'gpt-6-luna',
    rule: 'region',
    region: 'eu',
    zeroRetention: false,
  });
  expect(contacted()).toEqual(['openai']);
});

test('credits, cache, logs, usage and prune carry from one command to the next', async () => {
  const { run, json } = await setUp();
  expect(await json('credits')).toEqual({ balance: null, spent: expect.anything() });
  await json('credits add 2 --key once');
  await json('credits add 2 --key once');
  for (const cached of [false, true])
    expect(await json('run triage.json --message x --cache 60')).toMatchObject({ cached });
  expect(await json('credits')).toEqual({ balance: 1.995, spent: expect.anything() });
  const lines = (await run('logs --json --since 1h --decision triage')).stdout.trim().split('\n');
  expect(lines.map((line) => JSON.parse(line).cached)).toEqual([true, false]);
  expect((await run('logs --limit 1')).stdout).toMatch(
    /^\S+ +dec_\w+ +default +triage +jev\/default +cached.*team=billing.*\n$/,
  );
  expect((await run('logs --json --error')).stdout).toBe('');
  expect(await json('usage')).toMatchObject([
    { agent: 'default', provider: 'jev', calls: 2, cached: 1, actions: 0.005 },
  ]);
  expect(await json('prune --older-than 0s')).toEqual({ deleted: 2 });
});

test('push, publish, versions and list', async () => {
  const { run, json, write } = await setUp();
  expect(await json('push triage.json')).toEqual({ name: 'triage', version: 1, created: true, current: false });
  expect(await run('run triage --message x')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('decision_not_found'),
  });
  expect(await json('logs --error')).toMatchObject({ decisionName: 'triage', error: { code: 'decision_not_found' } });
  write('triage.json', `\uFEFF${JSON.stringify({ ...triage, minConfidence: 0.9 })}`);
  await json('push triage.json --publish');
  await json('publish triage 1');
  expect(await json('run triage --message x')).toMatchObject({ decisionVersion: 1 });
  expect(await json('run triage@2 --message x')).toMatchObject({
    decisionVersion: 2,
    answers: { team: { uncertain: true } },
  });
  expect(await json('versions triage')).toMatchObject([
    { version: 1, current: true },
    { version: 2, current: false },
  ]);
  expect(await json('list')).toEqual([{ name: 'triage', current: 1, latest: 2 }]);
});

test('logs --follow prints rows that another process writes', async () => {
  const { start, json } = await setUp();
  const first = await json('run triage.json --message x');
  const follower = start('logs --follow --json');
  await vi.waitUntil(() => follower.output().includes(first.decisionId), { timeout: 30_000 });
  const second = await json('run triage.json --message y');
  await vi.waitUntil(() => follower.output().includes(second.decisionId), { timeout: 30_000 });
  expect(follower.output().trim().split('\n')).toHaveLength(2);
});

test("control characters in users' text never reach the terminal", async () => {
  const { run, write, jev } = await setUp();
  const nasty = 'a\u001b[2J\u009b\u202e';
  jev.handler = reply({ model: nasty, answers: { [nasty]: jevReply.answers.refund } });
  write('nasty.json', { name: 'nasty', questions: { [nasty]: questions.refund } });
  for (const args of [
    ['run', 'nasty.json', '--message', nasty, '--log-state', 'full'],
    ['logs'],
    ['logs', '--json'],
    [nasty],
    ['push', nasty],
  ]) {
    const { stdout, stderr } = await run(args);
    expect(stdout + stderr).toContain('[2J');
    expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  }
});

test.each([
  ['run triage.json', 2, '--message, --state or standard input'],
  ['run triage.json --state nonsense', 2, 'JSON object or array'],
  ['credits add ten', 2, 'must be a number'],
  ['logs --since 2026-02-30', 2, 'a date such as'],
  ['prune --older-than 6m', 2, 'minutes or months'],
  ['frobnicate', 2, 'unknown command'],
  ['run absent.json --message x', 1, 'absent.json does not exist'],
  ['push broken.json', 1, 'broken.json is not valid JSON'],
  ['credits --store mysql://me:secret@db', 2, 'must be sqlite:PATH'],
  ['credits --store sqlite:triage.json', 1, 'cannot be opened as an SQLite store'],
])('%s exits with %i and a message', async (args, code, message) => {
  const finished = await (await setUp()).run(args);
  expect(finished).toEqual({ code, stdout: '', stderr: expect.stringContaining(message) });
  expect(finished.stderr).not.toMatch(/\n\s+at |secret/);
});

test('what could mislead is said: a new store, broken JSON, and doubt in the log', async () => {
  const { run } = await setUp();
  expect((await run('credits --store sqlite:typo.db')).stderr).toMatch(/Starting a new store at .*typo\.db/);
  expect((await run('run triage.json --min-confidence 0.9', '{"a":1,}')).stderr).toContain('not valid JSON');
  const { stdout, stderr } = await run('logs');
  expect([stdout, stderr]).toEqual([expect.stringMatching(/refund=yes\(odds 0\.\d\d\) team=billing\(uncertain\)/), '']);
});

test('a person is found in the log, erased, and still on the invoice', async () => {
  const { run, json, write } = await setUp();
  write('odd.json', { name: '=SUM(A1), "x"', questions });
  await json('run triage.json --message kettle --subject user-7 --log-state full');
  await json('run odd.json --message toaster --subject user-8 --provider openai');
  expect(await json('logs --subject user-7 --purpose live --model jev-1.14.0')).toMatchObject({
    state: { text: 'kettle' },
  });
  for (const flags of ['--purpose evaluation', '--decision-version 1'])
    expect((await run(`logs ${flags}`)).stdout).toBe('');

  for (const args of [
    [],
    ['--subject', ''],
    ['--subject', 'user-7', '--everything'],
    ['--everything', '--agent', 'a'],
  ]) {
    expect((await run(['erase', ...args])).code).toBe(2);
  }
  expect(await json('erase --subject user-7')).toEqual({ erased: 1 });
  const { stdout } = await run('logs --json');
  expect([/kettle|user-7/.test(stdout), stdout.includes('user-8')]).toEqual([false, true]);
  expect(await json('erase --everything')).toEqual({ erased: 1 });

  expect((await run('usage --by decision --csv')).stdout.split('\n')).toEqual([
    'agent,decisionName,calls,cached,failed,inputTokens,actions,costUsd',
    `default,"'=SUM(A1), ""x""",1,0,0,2000,0.01,0.00012`,
    'default,triage,1,0,0,1000,0.005,0.000042',
    '',
  ]);
});

test("usage covers all the org's agents unless --agent is given", async () => {
  const { jev } = await hosts();
  const files = { 'triage.json': triage, 'config.mjs': "export default { agent: 'support' };" };
  const { run, json } = cliIn(files, { TYPESAFE_BASE_URL: jev.url, DECISIONS_AGENT: 'sales' });
  for (const who of ['acme --agent default', 'acme', 'acme --agent support', 'other --agent stranger'])
    await json(`run triage.json --message hello --org ${who}`);
  const agentsIn = async (args: string) =>
    (await run(`${args} --org acme`)).stdout.match(/default|sales|support|stranger/g);
  for (const form of ['', ' --json', ' --by decision --csv', ' --config config.mjs'])
    expect((await agentsIn(`usage${form}`)).sort()).toEqual(['default', 'sales', 'support']);
  expect(await agentsIn('usage --agent default')).toEqual(['default']);
  expect(await agentsIn('--agent sales usage --by decision --csv')).toEqual(['sales']);
});

test.skipIf(process.platform === 'win32')('no file that is written lets more people read a state', async () => {
  const { run, json, write, cwd } = await setUp();
  write('in.csv', 'text,right\nsecret,billing\n');
  for (const name of ['in.csv', 'triage.json']) chmodSync(join(cwd, name), 0o600);
  const { decisionId } = await json('run triage.json --message secret --log-state full');
  await run(`label ${decisionId} team=billing`);
  await run('labels triage --out labels.jsonl');
  await run('batch triage.json in.csv --out out.csv');
  await run('eval triage.json in.csv --label team=right --report report.html');
  const written = ['.decisions/decisions.db', 'labels.jsonl', 'out.csv', 'out.csv.journal', 'report.html'];
  expect(written.filter((name) => statSync(join(cwd, name)).mode & 0o077)).toEqual([]);
  const git = (...args: string[]) => execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe' });
  git('init');
  expect(git('add', '-A', '--dry-run')).not.toContain('.decisions');
});
