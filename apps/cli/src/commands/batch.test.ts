import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test, vi } from 'vitest';
import { cliIn } from '../../../../tooling/kit/cli';
import { jevReply, openaiReply, questions } from '../../../../tooling/kit/fixtures';
import { hang, reply, serve } from '../../../../tooling/kit/test-server';

const CLEAN = 'id,text\n1,"Two\nlines, and ""quotes"""\n2,Café for 5 €\n';
const numbered = (count: number) =>
  `id,text\n${Array.from({ length: count }, (_, at) => `${at},ticket ${at}\n`).join('')}`;

async function setUp(files, env = {}) {
  const jev = await serve(reply(jevReply));
  const cli = cliIn({ 'triage.json': { name: 'triage', questions }, ...files }, { TYPESAFE_BASE_URL: jev.url, ...env });
  const read = (name: string) => readFileSync(join(cli.cwd, name), 'utf8');
  const states = () => jev.requests.splice(0).map(({ body }) => body.state);
  return { ...cli, jev, read, states, rows: (name = 'out.csv') => parse(read(name), { columns: true }) };
}

test('keeps every input column, and adds the answers, their numbers and the provider', async () => {
  const { json, rows, states } = await setUp({ 'in.csv': `${CLEAN}3,\n` });
  expect(await json('batch triage.json in.csv --state text --out out.csv')).toMatchObject({
    rows: 3,
    answered: 2,
    blank: 1,
    actions: 0.01,
  });
  expect(states().sort()).toEqual(['Café for 5 €', 'Two\nlines, and "quotes"']);
  expect(rows()[0]).toMatchObject({
    id: '1',
    text: 'Two\nlines, and "quotes"',
    refund: 'yes',
    refund_odds: '0.93',
    team: 'billing',
    team_p_tech: '0.06',
    mood: 'annoyed',
    mood_score: '1.1',
    mood_uncertain: 'true',
    provider: 'jev',
    error: '',
  });
  expect(rows()[2]).toMatchObject({ id: '3', team: '', error: expect.stringContaining('no state') });
});

test.each([
  ['semicolons, a mark and CRLF', '\uFEFFid;text\r\n1;"Two\r\nlines, and ""quotes"""\r\n2;Café for 5 €\r\n', ''],
  [
    'a title, blank rows and other letter case',
    'Tickets, week 4\n\n ID ,Text\n1,"Two\nlines, and ""quotes"""\n,\n\n2,Café for 5 €',
    '',
  ],
  ['tabs and a spare column', 'id\ttext\t\n1\t"Two\nlines, and ""quotes"""\t\n2\tCafé for 5 €\t\n', ''],
  ['UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le'), ' --encoding utf-16le'],
  ['Windows-1252', Buffer.from(CLEAN.replace('€', '\x80'), 'latin1'), ' --encoding windows-1252'],
])('a file with %s sends what the clean one does', async (_, content, flags) => {
  const { json, states } = await setUp({ 'in.csv': content });
  await json(`batch triage.json in.csv --state id,text --out out.tsv --concurrency 1${flags}`);
  expect(states()).toEqual([
    { id: '1', text: 'Two\nlines, and "quotes"' },
    { id: '2', text: 'Café for 5 €' },
  ]);
});

test.each([
  [Buffer.from('id,text\n1,Caf\xe9\n', 'latin1'), '--encoding'],
  ['id,text\n1,fine\n2,one, too many\n', 'row 3: it has 3 cells'],
  ['id,text\n1,fine\n2,"never closed\n3,fine\n', 'row 3: a quote'],
  ['id,text\n1,"never closed\n2,a 5" screen\n', 'row 2: a quote'],
  ['text,text\n1,2\n', 'two columns named "text"'],
  ['text,Team\nx,y\n', '--prefix'],
  ['id,text\n', 'no rows'],
])('a bad file is refused before anything is spent (%#)', async (content, message) => {
  const { run, states, cwd } = await setUp({ 'in.csv': content });
  expect(await run('batch triage.json in.csv --state text --out out.csv')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(message),
  });
  expect([states(), existsSync(join(cwd, 'out.csv'))]).toEqual([[], false]);
});

test('JSON Lines keeps its values exactly, and formulas stay text in CSV', async () => {
  const { json, read, rows, states } = await setUp({
    'in.jsonl': '{"id":12345678901234567890,"text":{"a":[1]}}\n\n{"text":"=SUM(A1)","=b":"-5"}\n',
  });
  await json('batch triage.json in.jsonl --state text --out out.jsonl --concurrency 1');
  expect(states()).toEqual([{ a: [1] }, '=SUM(A1)']);
  expect(read('out.jsonl')).toMatch(
    /^\{"id":12345678901234567890,"text":\{"a":\[1\]\},"refund":"yes","refund_odds":0.93,/,
  );
  await json('batch triage.json in.jsonl --state text --out out.csv');
  expect(rows()).toMatchObject([
    { id: '12345678901234567890', text: '{"a":[1]}' },
    { text: "'=SUM(A1)", "'=b": '-5' },
  ]);
});

test('--dry-run estimates, and calls and writes nothing', async () => {
  const { json, states, cwd } = await setUp({ 'in.csv': numbered(200) });
  expect(await json('batch triage.json in.csv --state text --out out.csv --dry-run')).toMatchObject({
    calls: 200,
    actions: 1,
    maxActions: 2,
    costUsd: expect.closeTo(0.003, 3),
  });
  expect([states(), existsSync(join(cwd, 'out.csv'))]).toEqual([[], false]);
});

test("never overwrites its input, a stranger's file, another run's output or an edit", async () => {
  const { run, json, read, write, states, cwd } = await setUp({ 'in.csv': numbered(3), 'other.csv': numbered(4) });
  symlinkSync('in.csv', join(cwd, 'link.csv'));
  const refusal = async (files: string) => (await run(`batch triage.json ${files} --state text`)).stderr;
  expect(await refusal('in.csv --out link.csv')).toContain('--out is the input');
  expect(await refusal('in.csv --out other.csv')).toContain('already exists');
  await json('batch triage.json in.csv --state text --out out.csv');
  const finished = read('out.csv');
  expect(await refusal('other.csv --out out.csv')).toContain('another input, decision or flags');
  expect(await json('batch triage.json in.csv --state text --out out.csv')).toMatchObject({ resumed: 3, actions: 0 });
  write('out.csv', `${read('out.csv')}my note\n`);
  expect(await refusal('in.csv --out out.csv')).toContain('has changed');
  expect([read('in.csv'), read('other.csv'), read('out.csv'), states().length]).toEqual([
    numbered(3),
    numbered(4),
    `${finished}my note\n`,
    3,
  ]);
});

test('failed rows and rows past the budget are asked on the next run', async () => {
  const { run, jev, rows, states } = await setUp({ 'in.csv': numbered(30) });
  jev.handler = (response, { body }) => reply(jevReply, body.state === 'ticket 1' ? 400 : 200)(response);
  const command = 'batch triage.json in.csv --state text --out out.csv';
  expect(await run(`${command} --budget 0.05`)).toMatchObject({ code: 1, stderr: expect.stringContaining('budget') });
  expect([states().length, rows()[1].error]).toEqual([11, expect.stringContaining('decision_rejected')]);
  jev.handler = reply(jevReply);
  expect((await run(command)).code).toBe(0);
  expect([states().length, rows().map(({ error }) => error)]).toEqual([20, Array(30).fill('')]);
});

test.each(['SIGINT', 'SIGKILL'])(
  'after %s, answers that waited behind a slow row are not paid for again',
  async (signal) => {
    const { start, run, jev, rows, states, read } = await setUp({ 'in.csv': numbered(10) });
    jev.handler = (response, { body }) => (body.state === 'ticket 2' ? hang : reply(jevReply))(response);
    const command = 'batch triage.json in.csv --state text --out out.csv --timeout 15000';
    const first = start(command);
    await vi.waitUntil(() => jev.requests.length === 10 && read('out.csv.journal').match(/"row"/g)?.length === 9, {
      timeout: 14_000,
    });
    expect((await run(command)).stderr).toContain('Another run is writing');
    first.child.kill(signal);
    await first.finished;
    states();
    jev.handler = reply(jevReply);
    expect((await run(command)).code).toBe(0);
    expect([states(), rows().map(({ id, team }) => id + team)]).toEqual([
      ['ticket 2'],
      Array.from({ length: 10 }, (_, at) => `${at}billing`),
    ]);
  },
);

test('many rows against a rate-limited server, killed twice, come out complete in a small heap', {
  timeout: 600_000,
}, async () => {
  const count = Number(process.env.DECISIONS_TEST_BATCH_ROWS ?? 10_000);
  const { start, jev, rows } = await setUp({ 'in.csv': numbered(count) }, { NODE_OPTIONS: '--max-old-space-size=64' });
  let [arrived, answered] = [0, 0];
  jev.handler = (response) => {
    jev.requests.length = 0;
    if (arrived++ % 1000 < 20) return reply('', 429, { 'retry-after-ms': '20' })(response);
    answered++;
    reply(jevReply)(response);
  };
  const command = 'batch triage.json in.csv --state text --out out.csv --concurrency 32 --timeout 15000';
  for (const share of [0.2, 0.5]) {
    const { child, finished } = start(command);
    await vi.waitUntil(() => answered > count * share, { timeout: 300_000 });
    child.kill('SIGKILL');
    await finished;
  }
  expect((await start(command).finished).code).toBe(0);
  expect(rows().map(({ id, provider }) => id + provider)).toEqual(Array.from({ length: count }, (_, at) => `${at}jev`));
  expect(answered).toBeLessThanOrEqual(count + 2 * 32);
});

test.each([
  ['in.csv', 'Tickets, March 2026\nid,text\n1,refund\n', [], 1, 'the header could be row 1 or row 2'],
  [
    'in.jsonl',
    '{"text":"a"}\n{"Text":"b"}\n',
    ['--state', 'text'],
    1,
    'row 2: it has "Text" where earlier rows have "text"',
  ],
  [
    'in.tsv',
    'id\ttext\n1\t"refund\n2\tcrash\n3\tit is 27"\n',
    [],
    0,
    'row 2: a quoted cell holds lines that look like rows',
  ],
])('a doubtful %s is not read quietly', async (name, content, flags, code, message) => {
  const { run } = await setUp({ [name]: content });
  const outcome = await run(['batch', 'triage.json', name, '--out', 'out.csv', ...flags]);
  expect(outcome).toMatchObject({ code, stderr: expect.stringContaining(message) });
});

test('says why rows fell back or failed, and estimates for the provider that has a key', async () => {
  const openai = await serve(reply(openaiReply));
  const env = { OPENAI_BASE_URL: openai.url, OPENAI_API_KEY: 'key' };
  const { run, jev } = await setUp({ 'in.csv': CLEAN }, env);
  jev.handler = reply('', 401);
  expect((await run('batch triage.json in.csv --out a.csv')).stderr).toContain(
    '2 rows went to the fallback, the first after jev failed (auth)',
  );
  expect((await run('batch triage.json in.csv --out b.csv --fallback none')).stderr).toContain(
    'The first: jev failed. HTTP 401',
  );
  const keyless = await setUp({ 'in.csv': CLEAN }, { ...env, TYPESAFE_BASE_URL: '' });
  expect(await keyless.json('batch triage.json in.csv --dry-run')).toMatchObject({ provider: 'openai', actions: 0.02 });
});

test('a note added to the output after a kill is not overwritten', async () => {
  const { start, run, jev, read, write } = await setUp({ 'in.csv': numbered(5) });
  jev.handler = (response, { body }) => (body.state === 'ticket 3' ? hang : reply(jevReply))(response);
  const command = 'batch triage.json in.csv --state text --out out.csv --timeout 15000';
  const { child, finished } = start(command);
  await vi.waitUntil(() => jev.requests.length === 5 && read('out.csv').includes('ticket 2'), { timeout: 14_000 });
  child.kill('SIGKILL');
  await finished;
  jev.handler = reply(jevReply);
  write('out.csv', `${read('out.csv')}my note\n`);
  expect((await run(command)).stderr).toContain('has changed');
  expect(read('out.csv')).toContain('my note');
});

const subjectsIn = (log: string) =>
  log
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .map(({ state, subject }) => [state?.text, subject]);

test('--subject-column files each row under its subject, across a resume, and does not send it', async () => {
  const { run, json, states } = await setUp({ 'in.csv': 'User,text\nann,one\n,\n bob ,two\n,\nann,three\n007,four\n' });
  const command = 'batch triage.json in.csv --out out.csv --log-state full';
  expect((await run(`${command} --subject-column user --budget 0.01`)).stderr).toContain('budget');
  expect((await run(`${command} --state text`)).stderr).toContain('another input, decision or flags');
  expect(await json(`${command} --subject-column user`)).toMatchObject({ resumed: 2, answered: 4 });
  expect(states().sort()).toEqual(['four', 'one', 'three', 'two']);
  expect(subjectsIn((await run('logs --json')).stdout)).toEqual(
    expect.arrayContaining([
      ['one', 'ann'],
      ['two', 'bob'],
      ['three', 'ann'],
      ['four', '007'],
    ]),
  );
  await json('erase --subject ann');
  expect((await run('logs --json')).stdout.match(/"(ann|one|two|three)"/g)).toEqual(['"two"']);
});

test('a subject can be a nested number, and is sent if --state names it', async () => {
  const { run, json, states } = await setUp({ 'in.jsonl': '{"user":{"id":0},"text":"one"}\n{"text":""}\n' });
  await json('batch triage.json in.jsonl --subject-column user.id --out a.csv');
  await json('batch triage.json in.jsonl --subject-column user.id --state text,user.id --out b.csv');
  expect(states()).toEqual(['one', { text: 'one', 'user.id': 0 }]);
  expect(subjectsIn((await run('logs --json')).stdout).map(([, subject]) => subject)).toEqual(['0', '0']);
});

test.each([
  ['in.csv', 'id,text\n1,one\n', 'user'],
  ['in.csv', 'user,text\nann,one\n ,two\n', 'row 3: the subject in "user" must be text or a number, and not blank'],
  ['in.csv', `user,text\nann,one\n${'a'.repeat(201)},two\n`, 'row 3: the subject in "user" must have at most 200'],
  ['in.csv', 'user,text\nann,one\n"a\nb",two\n', 'the subject in "user" must not hold control characters'],
  [
    'in.jsonl',
    '{"user":"ann","text":"one"}\n{"user":["bob"],"text":"two"}\n',
    'row 2: the subject in "user" must be text',
  ],
])('a missing or bad subject is refused before anything is spent (%#)', async (name, content, message) => {
  const { run, states, cwd } = await setUp({ [name]: content });
  expect(await run(`batch triage.json ${name} --subject-column user --out out.csv`)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(message),
  });
  expect([states(), existsSync(join(cwd, 'out.csv'))]).toEqual([[], false]);
});
