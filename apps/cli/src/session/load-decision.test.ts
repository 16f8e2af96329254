import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cliIn } from '../../../../tooling/kit/cli';
import { reply, serve } from '../../../../tooling/kit/test-server';

const refund = { type: 'noul', instructions: 'Money back?', criteria: { true: 'Asks for it', false: 'Does not' } };
const questions = {
  refund,
  team: { type: 'choice', instructions: 'Whose is it?', criteria: { shipping: 'Parcels', billing: null } },
  anger: { type: 'score', instructions: { ask: 'How upset?' }, criteria: ['Calm', 'Cross'] },
};
const answers = {
  noul: { type: 'noul', noul: 0.99 },
  choice: { type: 'choice', choice: 'billing' },
  score: { type: 'score', score: 1 },
};

async function setUp(files) {
  const jev = await serve((response, { body }) => {
    const asked = Object.entries(body.questions).map(([id, { type }]) => [id, answers[type]]);
    reply({ model: 'jev-1.14.0', answers: Object.fromEntries(asked) })(response);
  });
  return { jev, ...cliIn(files, { TYPESAFE_BASE_URL: jev.url }) };
}

test.each([
  ['a request body', { model: 'jev-1.14.0', state: 'A sample', questions }, 'jev-1.14.0'],
  ['bare questions', questions, 'jev-latest'],
])('%s reaches Jev as written, named after the file', async (_, file, model) => {
  const { json, jev } = await setUp({ 'tickets.json': file });
  expect(await json('run tickets.json --message Hi')).toMatchObject({
    decisionName: 'tickets',
    answers: { refund: { odds: 0.99 }, anger: { level: 'Cross' } },
  });
  expect(await json('push tickets.json --publish')).toMatchObject({ name: 'tickets', version: 1 });
  await json('run tickets --message Hi');
  expect(jev.requests.map(({ body }) => body)).toEqual(Array(2).fill({ model, state: 'Hi', questions }));
});

test('what Jev lets a question leave out is filled in', async () => {
  const { json, jev } = await setUp({
    'sparse.json': {
      name: { type: 'noul', instructions: null, criteria: { true: 'Gives a name', false: null } },
      questions: { type: 'noul', instructions: 'Any questions?', criteria: null },
      size: { type: 'score', criteria: [{ upTo: 1 }, { upTo: 9 }] },
    },
  });
  expect((await json('run sparse.json --message Hi')).answers.size.level).toBe('1');
  expect(jev.requests[0].body.questions.name).toEqual({
    type: 'noul',
    instructions: 'Which of the criteria applies?',
    criteria: { true: 'Gives a name' },
  });
});

test.each([
  ['one bare question', refund, {}],
  ['a request body', { state: 'A sample', questions: { refund } }, { state: 'A sample' }],
])('calibrate --write keeps all that %s held, and the thresholds apply', async (_, file, kept) => {
  const rows = Array.from({ length: 40 }, (_, at) => `${at},yes\n`).join('');
  const { json, cwd } = await setUp({ 'refund.question.json': file, 'in.csv': `text,right\n${rows}` });
  await json('calibrate refund.question.json in.csv --label refund=right --provider jev --max-error 0.3 --write');
  expect(JSON.parse(readFileSync(join(cwd, 'refund.question.json'), 'utf8'))).toEqual({
    ...kept,
    questions: { refund },
    calibration: [expect.objectContaining({ question: 'refund' })],
  });
  expect((await json('run refund.question.json --message Hi')).answers.refund.calibrated).toBe(true);
});

test('a field that Jev would ignore is left out, and named', async () => {
  const { run, jev } = await setUp({ 'notes.json': { refund: { ...refund, remarks: 'Second draft' } } });
  expect((await run('run notes.json --message Hi')).stderr).toContain('"remarks"');
  expect(jev.requests[0].body.questions).toEqual({ refund });
});
