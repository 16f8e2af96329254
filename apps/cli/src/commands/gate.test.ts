import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { cliIn } from '../../../../tooling/kit/cli';
import { ROOT } from '../../../../tooling/kit/run-node';

const questions = { destroys: { type: 'odds', instructions: 'Could it destroy data?' } };
const risk = { questions, cutOffs: { destroys: { allowBelow: 0.1, denyAbove: 0.8 } } };
const SAFE = '{"odds":0.01}';

/** A config whose provider runs `before`, and then answers with the odds in the state. */
const config = (before = '', more = '') => `export default { ${more} providers: [{
  id: 'mine', models: ['m'], price: { actions: 0 }, abilities: { questions: ['odds'] },
  async decide({ state }) { ${before}; return { answers: { destroys: { value: { type: 'odds', odds: state.odds } } } }; },
}] };`;
const NEVER = 'await new Promise(() => setInterval(() => {}, 1000))';
const GATE = 'gate risk.json --config c.mjs --store memory';

function setUp(files = {}, env = {}) {
  const cli = cliIn({ 'risk.json': risk, 'plain.json': { questions }, 'c.mjs': config(), ...files }, env);
  const gate = async (args: string, input: string) => {
    const { code, stdout, stderr } = await cli.run(args, input);
    return { code, stderr, ...JSON.parse(stdout) };
  };
  return { ...cli, gate };
}

test.each([
  [0.01, 0, 'allow', []],
  [0.5, 2, 'ask', ['destroys']],
  [0.9, 2, 'deny', ['destroys']],
])('odds of %d exit with %i, for %s', async (odds, code, verdict, because) => {
  const { gate } = setUp({ 'c.mjs': config('setInterval(() => {}, 1000)') });
  expect(await gate(GATE, JSON.stringify({ odds }))).toMatchObject({
    code,
    verdict,
    because,
    answers: { destroys: { odds } },
  });
});

test('runs a stored version, and logs it with the subject', async () => {
  const { gate, run, write, json } = setUp();
  await run('push risk.json --publish');
  write('risk.json', { questions, cutOffs: { destroys: { allowBelow: 0, denyAbove: 0.005 } } });
  await run('push risk.json');
  const { verdict, decisionId } = await gate('--config c.mjs gate risk@2 --subject ann', SAFE);
  expect(verdict).toBe('deny');
  expect(await json('logs')).toMatchObject({ decisionId, decisionVersion: 2, subject: 'ann' });
});

test.each([
  ['a bad flag', `${GATE} --nope`, SAFE, undefined, /unknown option/],
  ['no cut-offs', 'gate plain.json --store memory', SAFE, undefined, /not a gate/],
  ['no input', GATE, '', undefined, /one JSON object/],
  ['input that is cut short', GATE, '{"secret', undefined, /^Standard input must be [^"]*$/],
  ['huge input', GATE, ' '.repeat(2_000_001), undefined, /over 2,000,000/],
  ['a store that cannot be opened', `${GATE} --store sqlite:risk.json/x.db`, SAFE, undefined, /./],
  ['a broken config', GATE, SAFE, 'export default {', /could not be loaded/],
  ['a config that exits with 0', GATE, SAFE, 'process.exit(0)', /ended before/],
  ['an uncaught error', GATE, SAFE, config(`setTimeout(() => { throw new Error('oops'); }); ${NEVER}`), /oops/],
  ['a signal', GATE, SAFE, config(`process.kill(process.pid, 'SIGTERM'); ${NEVER}`), /SIGTERM/],
  ['a slow provider', `${GATE} --deadline 50`, SAFE, config(NEVER), /deadline of 50 ms/],
  ['a config that hangs', `${GATE} --deadline 1`, SAFE, NEVER, /after its deadline/],
])('%s gives ask and 2', async (_, args, input, source, message) => {
  const { gate } = setUp(source && { 'c.mjs': source });
  expect(await gate(args, input)).toMatchObject({
    code: 2,
    verdict: 'ask',
    error: { message: expect.stringMatching(message) },
  });
});

test.each([
  [0.01, 'ask'],
  [0.9, 'deny'],
])('a store that cannot be written or closed turns odds of %d into %s', async (odds, verdict) => {
  const store = `store: new Proxy({}, { get: () => async () => { throw new Error('down'); } }),`;
  const { gate } = setUp({ 'c.mjs': config('', store) });
  expect(await gate('gate risk.json --config c.mjs', JSON.stringify({ odds }))).toMatchObject({
    code: 2,
    verdict,
    answers: { destroys: { odds } },
    error: {},
  });
});

test('a call that fails gives the id of its log row', async () => {
  const { gate, json } = setUp({ 'c.mjs': config(`throw new Error('down')`) });
  const { code, verdict, decisionId } = await gate('gate risk.json --config c.mjs', SAFE);
  expect([code, verdict]).toEqual([2, 'ask']);
  expect(await json('logs')).toMatchObject({ decisionId, error: {} });
});

test('asking for help is no allow', async () => {
  expect(await setUp().run(`${GATE} --help`, SAFE)).toMatchObject({
    code: 2,
    stdout: expect.stringContaining('--deadline'),
  });
});

test('an allow that nobody reads gives 2', async () => {
  const child = spawn(process.execPath, [join(ROOT, 'apps/cli/bin.js'), ...GATE.split(' ')], { cwd: setUp().cwd });
  onTestFinished(() => void child.kill('SIGKILL'));
  await once(child.stdout.destroy(), 'close');
  child.stdin.end(SAFE);
  expect(await once(child, 'exit')).toEqual([2, null]);
});

test('run takes a deadline too', async () => {
  const { run } = setUp({ 'c.mjs': config('await new Promise(() => {})') });
  const { stderr } = await run('run risk.json --config c.mjs --store memory --deadline 50', SAFE);
  expect(stderr).toContain('deadline of 50 ms');
});

test('loads only what it needs', async () => {
  const hooks = `import { appendFileSync } from 'node:fs';
    export function load(url, context, next) { appendFileSync('loaded', url + '\\n'); return next(url, context); }`;
  const register = "import { register } from 'node:module'; register('./hooks.mjs', import.meta.url);";
  const files = { 'hooks.mjs': hooks, 'register.mjs': register };
  const { gate, cwd } = setUp(files, { NODE_OPTIONS: '--import ./register.mjs' });
  await gate(GATE, SAFE);
  // The bundler heads each module's code with its path.
  const sources = readFileSync(join(cwd, 'loaded'), 'utf8')
    .match(/^file:.*/gm)
    .flatMap((url) => readFileSync(new URL(url), 'utf8').match(/(?<=^\/\/ )(src|\.\.)\/\S+$/gm) ?? []);
  expect(sources).toContain('src/session/session.ts');
  const unneeded =
    /src\/(console|evaluation|batch\/journal)|packages\/(quality|local|testing)\/|csv|cli-table|hono|plot|linkedom/;
  expect(sources.filter((source) => unneeded.test(source))).toEqual([]);
});
