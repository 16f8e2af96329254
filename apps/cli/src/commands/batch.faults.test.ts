import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cliIn } from '../../../../tooling/kit/cli';
import { jevReply, questions } from '../../../../tooling/kit/fixtures';
import { reply, serve } from '../../../../tooling/kit/test-server';

const tickets = (count: number) =>
  `text,wanted\n${Array.from({ length: count }, (_, at) => `ticket ${at},yes\n`).join('')}`;
const COMMANDS = [
  'batch triage.json in.csv --state text --out out.csv',
  'eval triage.json in.csv --label refund=wanted',
  'calibrate triage.json in.csv --label refund=wanted',
];

async function setUp(rows: number, handler = reply(jevReply)) {
  const jev = await serve(handler);
  const env = { TYPESAFE_BASE_URL: jev.url };
  return { jev, env, ...cliIn({ 'triage.json': { name: 'triage', questions }, 'in.csv': tickets(rows) }, env) };
}

test.each([
  [COMMANDS[0], 401, 'Bad key'],
  [COMMANDS[1], 402, 'No money'],
  [COMMANDS[2], 400, 'No such model'],
])('%s stops early on HTTP %i, and says why', async (command, status, message) => {
  const { run, jev } = await setUp(1000, reply({ error: { message } }, status));
  const { code, stderr } = await run(command);
  expect([code, jev.requests.length < 100]).toEqual([1, true]);
  expect(stderr).toMatch(new RegExp(`stopped after 25 failed rows.*${message}`));
});

test('a batch that stopped early keeps its answers, and asks only for the rest', async () => {
  let count = 0;
  const { run, json, jev } = await setUp(200, (response) => reply(jevReply, count++ < 50 ? 200 : 402)(response));
  expect((await run(`${COMMANDS[0]} --max-failures 3`)).stderr).toContain('stopped after 3 failed rows');
  jev.handler = reply(jevReply);
  expect(await json(COMMANDS[0])).toMatchObject({ resumed: 50, answered: 200, actions: 0.75 });
});

test.each(COMMANDS)('%s waits out a 529, and says so', async (command) => {
  let count = 0;
  const overloaded = () => count++ >= 20 && count < 50;
  const { run, json } = await setUp(100, (response) =>
    (overloaded() ? reply('', 529, { 'retry-after-ms': '100' }) : reply(jevReply))(response),
  );
  expect(await run(`${command} --timeout 15000`)).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/Waiting 0.1 s for jev.*HTTP 529/),
  });
  expect((await json('usage --provider jev --by decision'))[0]).toMatchObject({ calls: 100, failed: 0 });
});

test('a batch does not resume on another host, but does once a fallback is added', async () => {
  const { run, env } = await setUp(3);
  const first = env.TYPESAFE_BASE_URL;
  await run(COMMANDS[0]);
  const other = await serve(reply(jevReply));
  env.TYPESAFE_BASE_URL = other.url;
  expect(await run(COMMANDS[0])).toMatchObject({ code: 1, stderr: expect.stringContaining('from another host') });
  Object.assign(env, { TYPESAFE_BASE_URL: first, OPENAI_BASE_URL: other.url, OPENAI_API_KEY: 'key' });
  expect(await run(COMMANDS[0])).toMatchObject({ code: 0, stderr: expect.stringContaining('3 of 3 rows') });
  expect(other.requests).toEqual([]);
});

test('a decision of 77 options is refused with the name of a flag, and evaluated with it', async () => {
  const labels = Array.from({ length: 77 }, (_, at) => `intent_${at}`);
  const jev = await serve((response, { body: { state } }) => {
    const probabilities = Object.fromEntries(labels.map((label) => [label, Number(label === state)]));
    reply({ answers: { intent: { type: 'choice', choice: state, confidence: 1, probabilities } } })(response);
  });
  const options = Object.fromEntries(labels.map((label) => [label, null]));
  const { run, json } = cliIn(
    {
      'bank.json': { name: 'bank', questions: { intent: { type: 'choice', instructions: 'Which?', options } } },
      'in.csv': ['text,label', ...labels.map((label, at) => `${label},${labels[Math.min(at, 69)]}`)].join('\n'),
    },
    { TYPESAFE_BASE_URL: jev.url },
  );
  const command = 'eval bank.json in.csv --label intent=label';
  for (const refused of [command, 'push bank.json']) {
    expect(await run(refused)).toMatchObject({ code: 2, stderr: expect.stringMatching(/not 77.*--max-options/) });
  }
  expect((await json(`${command} --max-options 255`)).questions.intent).toMatchObject({ n: 77, correct: 70 });
});

test('rows that always fail never block a resume, and a resume that stops keeps the answers in the output', async () => {
  const { run, jev, cwd } = await setUp(200, (response, { body }) =>
    reply(jevReply, /[05]$/.test(body.state) ? 400 : 200)(response),
  );
  const output = () => readFileSync(join(cwd, 'out.csv'), 'utf8');
  expect((await run(`${COMMANDS[0]} --budget 0.7`)).stderr).toContain('budget');
  expect((await run(COMMANDS[0])).stderr).toContain('40 rows failed');
  jev.handler = reply('', 401);
  expect((await run(`${COMMANDS[0]} --concurrency 1`)).stderr).toContain('stopped after 25');
  expect([output().match(/jev-1.14.0/g).length, output().match(/stopped before/g).length]).toEqual([160, 15]);
});
