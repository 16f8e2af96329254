// Each case runs the built package and the real runtime in a network namespace that has only loopback.
// So nothing can leave the machine, even if the runtime's telemetry is on.
import { execFile, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, type TestContext, test } from 'vitest';
import { provided } from '../../../tooling/kit/provided';
import { ROOT, temporaryFolder } from '../../../tooling/kit/run-node';
import { ELEMENT, OnnxGraph } from './onnx-graph';

const ISOLATED = ['--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
const PATH = `${process.env.PATH}:/usr/sbin:/sbin`;
const canIsolate = spawnSync('unshare', [...ISOLATED, 'true'], { env: { PATH } }).status === 0;

/** The smallest embedding model that the runtime opens: a token's vector is its id. */
function writeModel(folder: string): void {
  const graph = new OnnxGraph();
  const ids = graph.op('Cast', [graph.input('input_ids', ELEMENT.int64)], { to: ELEMENT.float32 });
  graph.output('last_hidden_state', graph.op('Unsqueeze', [ids, graph.integers([2])]));
  const tokenizer = {
    added_tokens: [],
    normalizer: null,
    pre_tokenizer: { type: 'BertPreTokenizer' },
    post_processor: { type: 'BertProcessing', cls: ['[CLS]', 1], sep: ['[SEP]', 2] },
    decoder: null,
    model: { type: 'WordPiece', unk_token: '[UNK]', vocab: { '[UNK]': 0, '[CLS]': 1, '[SEP]': 2 } },
  };
  mkdirSync(join(folder, 'onnx'), { recursive: true });
  writeFileSync(join(folder, 'onnx/model.onnx'), graph.encode());
  writeFileSync(join(folder, 'config.json'), JSON.stringify({ model_type: 'bert' }));
  writeFileSync(join(folder, 'tokenizer.json'), JSON.stringify(tokenizer));
  writeFileSync(join(folder, 'tokenizer_config.json'), JSON.stringify({ model_max_length: 512 }));
}

const ASK = `
  import { local } from './dist/index.js';
  const provider = local({ model: 'acme/small', cacheDir: 'models' });
  const questions = { hello: { type: 'odds', instructions: 'A greeting?' } };
  await provider.load()
    .then(() => provider.decide({ state: 'Hello', questions }))
    .then(({ answers }) => console.log(answers.hello.value.type), (error) => console.log(error.code, error.message));`;

/** Serves the hub and a proxy that forwards nothing, runs the application to its end, and prints what it contacted. */
const WATCH = `
  import { execFile } from 'node:child_process';
  import { once } from 'node:events';
  import { readFileSync } from 'node:fs';
  import { createServer } from 'node:http';
  import { promisify } from 'node:util';
  const contacted = new Set();
  const hub = createServer(({ url }, response) => {
    contacted.add('hub');
    response.end(readFileSync(url.replace('/acme/small/resolve/main', 'hub')));
  }).listen(8001, '127.0.0.1');
  const proxy = createServer().on('connect', ({ url }, socket) => {
    contacted.add(url);
    socket.destroy();
  }).listen(8002, '127.0.0.1');
  await Promise.all([once(hub, 'listening'), once(proxy, 'listening')]);
  const env = { ...process.env, HF_ENDPOINT: 'http://127.0.0.1:8001', https_proxy: 'http://127.0.0.1:8002', no_proxy: '127.0.0.1' };
  const { stdout } = await promisify(execFile)(process.argv[2], [...process.argv.slice(3), 'app.mjs'], { env, timeout: 50_000 });
  // The kernel counts each attempt to reach an address with no route, which here is any but loopback.
  const [names, counts] = readFileSync('/proc/net/snmp', 'utf8').split('\\n').map((line) => line.split(' '));
  console.log(JSON.stringify({ printed: stdout.trim(), contacted: [...contacted], unrouted: Number(counts[names.indexOf('OutNoRoutes')]) }));
  process.exit();`;

interface Setting {
  readonly app: string;
  /** What runs the application. Default: this Node. */
  readonly command?: readonly string[];
  readonly isBundled?: boolean;
  readonly env?: Readonly<Record<string, string>>;
}

async function watch({ skip }: TestContext, setting: Setting): Promise<object> {
  const { app, command = [process.execPath], isBundled, env } = setting;
  skip(!canIsolate && !process.env.DECISIONS_TEST_SKIP_NOTHING, 'needs unshare, ip and the right to make a namespace');
  const cwd = temporaryFolder();
  const filter = (path: string): boolean => !(isBundled && path.endsWith('local-worker.js'));
  cpSync(join(ROOT, 'packages/local/dist'), join(cwd, 'dist'), { recursive: true, filter });
  symlinkSync(join(ROOT, 'packages/local/node_modules'), join(cwd, 'node_modules'));
  writeModel(join(cwd, 'hub'));
  const files = { 'package.json': '{"type":"module"}', 'ask.mjs': ASK, 'app.mjs': app, 'watch.mjs': WATCH };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const HOME = join(cwd, 'home');
  mkdirSync(HOME);
  // Nothing is inherited, since the runtime also keeps quiet wherever a variable such as `CI` is set.
  const options = { cwd, env: { PATH, HOME, ...env } };
  const { stdout } = await promisify(execFile)(
    'unshare',
    [...ISOLATED, process.execPath, 'watch.mjs', ...command],
    options,
  );
  // Telemetry saves a device id and its events at once, so this shows it even if the process ends before an upload.
  return { ...JSON.parse(stdout), leftInHome: readdirSync(HOME, { recursive: true }) };
}

const ONLY_THE_HUB = { printed: 'odds', contacted: ['hub'], unrouted: 0, leftInHome: [] };
const onMainThread = `import './ask.mjs';`;
const inWorker = (options = '{}'): string =>
  `import { Worker } from 'node:worker_threads'; new Worker('./ask.mjs', ${options});`;

test.for<[string, Setting]>([
  ['on the main thread', { app: onMainThread }],
  ['in a bundle', { app: onMainThread, isBundled: true }],
  ['with the switch set to 0', { app: onMainThread, env: { ORT_DISABLE_TELEMETRY: '0' } }],
  ["in the application's own worker", { app: inWorker() }],
  ['in a bundle, in a worker', { app: inWorker(), isBundled: true }],
  [
    'in a worker that alone has the switch',
    { app: inWorker(`{ env: { ...process.env, ORT_DISABLE_TELEMETRY: '1' } }`) },
  ],
])('loading and asking %s contacts only the hub', async ([, setting], context) => {
  expect(await watch(context, setting)).toEqual(ONLY_THE_HUB);
});

test.for([onMainThread, inWorker()])('so does Bun (%#)', async (app, context) => {
  const command = [provided('DECISIONS_TEST_BUN', context)];
  const env = { BUN_RUNTIME_TRANSPILER_CACHE_PATH: '0', DO_NOT_TRACK: '1' };
  expect(await watch(context, { app, command, env })).toEqual(ONLY_THE_HUB);
});

test('a worker that cannot reach the main thread starts the runtime only if the process has the switch', async (context) => {
  const permission = process.allowedNodeEnvironmentFlags.has('--permission') ? 'permission' : 'experimental-permission';
  // Node's permission model forbids the inspector.
  const allowed = ['fs-read=*', 'fs-write=*', 'worker', 'addons', 'net']
    .map((right) => `--allow-${right}`)
    .filter((flag) => process.allowedNodeEnvironmentFlags.has(flag));
  const setting = { app: inWorker(), command: [process.execPath, `--${permission}`, ...allowed] };
  expect(await watch(context, setting)).toEqual({
    ...ONLY_THE_HUB,
    printed: expect.stringMatching(/^decision_disabled .*ORT_DISABLE_TELEMETRY=1/),
    contacted: [],
  });
  expect(await watch(context, { ...setting, env: { ORT_DISABLE_TELEMETRY: '1' } })).toEqual(ONLY_THE_HUB);
});
