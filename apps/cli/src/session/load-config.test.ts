import { expect, test } from 'vitest';
import { cliIn } from '../../../../tooling/kit/cli';

const config = (fields = '') => `
  const keyword = (id, word) => ({
    id, models: [id + '-1'], price: { actions: 0.25 }, abilities: { questions: ['odds'] },
    decide: async ({ state }) => ({ model: id + '-1', answers: { spam: { value: { type: 'odds', odds: state.includes(word) ? 0.9 : 0.1 } } } }),
  });
  export default { providers: [keyword('mine', 'prize'), keyword('other', 'lunch')], org: 'acme', store: 'sqlite:own.db', ${fields} };`;

const setUp = (files = {}) =>
  cliIn({
    'spam.json': { name: 'spam', questions: { spam: { type: 'odds', instructions: 'Is this spam?' } } },
    'in.csv': 'text,wanted\nWin a prize,yes\nTime for lunch,no\n',
    'my config.mjs': config(),
    'own.mjs': config(),
    ...files,
  });

test("every command uses the file's providers, store and org, and flags override them", async () => {
  const { json, run } = setUp();
  await json('credits add 5 --config own.mjs');
  const { stdout } = await run(['run', 'spam.json', '--message', 'a prize', '--config', 'my config.mjs', '--json']);
  expect(JSON.parse(stdout)).toMatchObject({ provider: 'mine', answers: { spam: { odds: 0.9 } } });
  expect(await json('run spam.json --message x --config own.mjs --provider other --org guest')).toMatchObject({
    provider: 'other',
  });
  expect(await json('batch spam.json in.csv --state text --dry-run --config own.mjs')).toMatchObject({ actions: 0.5 });
  expect(await json('batch spam.json in.csv --state text --out out.csv --config own.mjs')).toMatchObject({
    answered: 2,
  });
  expect(await json('eval spam.json in.csv --label spam=wanted --against other --config own.mjs')).toMatchObject({
    questions: { spam: { correct: 2 } },
    against: { provider: 'other', questions: { spam: { correct: 0 } } },
  });
  expect((await run('eval spam.json in.csv --label spam=wanted --against openai --config own.mjs')).stderr).toContain(
    'not among',
  );
  expect(await json('credits --store sqlite:own.db --org acme')).toEqual({ balance: 3.25, spent: expect.anything() });
});

test("a batch does not resume under the file's other defaults", async () => {
  const { run } = setUp({ 'other.mjs': config("defaults: { provider: 'other' }") });
  const command = 'batch spam.json in.csv --state text --out out.csv --config';
  await run(`${command} own.mjs`);
  expect((await run(`${command} other.mjs`)).stderr).toContain('is from a run with another');
});

test.each([
  ['absent.mjs', '', 'absent.mjs, which does not exist'],
  ['bad.mjs', 'export default {', 'bad.mjs could not be loaded'],
  ['bad.mjs', 'export const providers = [];', "must export a client's options"],
  ['bad.mjs', 'export default { id: "mine", decide() {} };', "must export a client's options"],
  ['bad.mjs', 'export default { provider: [] };', 'the nearest known one is providers'],
  ['own.mjs --provider nobody', '', 'It has mine, other'],
])('--config %s with %j says what is wrong', async (flags, text, message) => {
  const { code, stderr } = await setUp({ 'bad.mjs': text }).run(`run spam.json --message x --config ${flags}`);
  expect([code > 0, stderr]).toEqual([true, expect.stringContaining(message)]);
});
