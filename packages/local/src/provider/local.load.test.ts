import { once } from 'node:events';
import { mkdir, mkdtemp, readdir, readFile, rm, utimes, writeFile } from 'node:fs/promises';
import { createServer, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { type LoadProgress, type LocalProvider, local } from '@decisions/local';
import type { ProviderRequest } from '@decisions/protocol';
import { QueueClock, withDeadline } from '@decisions/protocol/internal';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';

// A mock does not reach another thread, so these tests take the path of a bundle, which has no worker file.
vi.mock('../worker-file', () => ({ findWorkerFile: () => undefined }));

const WEIGHTS = 'weights '.repeat(20_000);
const request: ProviderRequest = {
  state: 'Hello',
  questions: { hello: { type: 'odds', instructions: 'A greeting?' } },
};

/** Opens only whole weights, like the real runtime, so that these tests need no model and no network. */
const fakeRuntime = {
  AutoTokenizer: {
    from_pretrained: async () => Object.assign(() => ({}), { model_max_length: 512, encode: () => [0] }),
  },
  AutoModel: {
    async from_pretrained(folder: string) {
      if ((await readFile(join(folder, 'onnx/model.onnx'), 'utf8')) !== WEIGHTS) throw new Error('bad weights');
      return Object.assign(async () => ({ last_hidden_state: {} }), { config: {} });
    },
  },
  mean_pooling: () => ({ normalize: () => ({ data: Float32Array.of(1) }) }),
};

let importFake: () => Promise<object>;
let hub: Server;
let paths: string[];
let sendWeights: (response: ServerResponse) => void;
let cacheDir: string;
let provider: LocalProvider;

const whole = (response: ServerResponse): void => void response.end(WEIGHTS);
const half = (response: ServerResponse, then?: () => void): void =>
  void response.writeHead(200, { 'content-length': WEIGHTS.length }).write(WEIGHTS.slice(0, 80_000), then);
const cached = (): Promise<string[]> => readdir(join(cacheDir, 'acme'));
const failure = (code: string, text: string): object => ({ code, message: expect.stringContaining(text) });

beforeEach(async () => {
  // One mock a test: two that are pending at once can take effect in either order.
  importFake = async () => fakeRuntime;
  vi.doMock('@huggingface/transformers', () => importFake());
  vi.stubEnv('HF_HUB_DOWNLOAD_TIMEOUT', undefined);
  vi.stubEnv('HF_HUB_OFFLINE', undefined);
  vi.stubEnv('TRANSFORMERS_OFFLINE', undefined);
  paths = [];
  sendWeights = whole;
  hub = createServer(({ url = '' }, response) => {
    paths.push(url);
    if (url.endsWith('.onnx')) sendWeights(response);
    else response.end('{}');
  }).listen(0, '127.0.0.1');
  await once(hub, 'listening');
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${(hub.address() as AddressInfo).port}/`);
  cacheDir = await mkdtemp(join(tmpdir(), 'decisions-local-'));
  provider = local({ model: 'acme/small', cacheDir });
});

afterEach(async () => {
  hub.close().closeAllConnections();
  await rm(cacheDir, { recursive: true, force: true });
});

test('concurrent callers share one download, and each sees its progress', async () => {
  const seen: LoadProgress[][] = [[], []];
  await Promise.all(seen.map((reports) => provider.load({ onProgress: (progress) => reports.push(progress) })));
  const totalBytes = WEIGHTS.length + 6;
  expect(paths).toHaveLength(4);
  expect(paths).toContain('/acme/small/resolve/main/onnx/model.onnx');
  expect(seen[0]?.[0]).toEqual({ loadedBytes: 2, totalBytes });
  expect(seen[0]?.at(-1)).toEqual({ loadedBytes: totalBytes, totalBytes });
  expect(seen[1]).toEqual(seen[0]);
});

test('a garbage collection does not empty the files that wait their turn', async () => {
  setFlagsFromString('--expose-gc');
  await provider.load({ onProgress: runInNewContext('() => gc()') });
  expect(await readFile(join(cacheDir, 'acme/small/tokenizer_config.json'), 'utf8')).toBe('{}');
});

test('a cached model, or one in a folder, needs no network', async () => {
  await provider.load();
  paths = [];
  await local({ model: 'acme/small', cacheDir }).load();
  await local({ model: join(cacheDir, 'acme/small') }).load();
  expect(paths).toEqual([]);
});

test('the default cache is in the cache folder of the user', async () => {
  vi.stubEnv('XDG_CACHE_HOME', cacheDir);
  await local({ model: 'acme/small' }).load();
  expect(await readdir(join(cacheDir, 'decisions/models/acme'))).toEqual(['small']);
});

test('two providers can fill one cache at once', async () => {
  const held = new Promise<ServerResponse>((resolve) => {
    sendWeights = resolve;
  });
  const overtaken = provider.load();
  const response = await held;
  sendWeights = whole;
  await local({ model: 'acme/small', cacheDir }).load();
  whole(response);
  await overtaken;
  expect(await cached()).toEqual(['small']);
});

test.each<[string, typeof sendWeights]>([
  ['answered 404 for onnx/model.onnx', (response) => response.writeHead(404).end()],
  ['broke', (response) => half(response, () => response.socket?.end())],
  ['sent nothing for 5000 ms', () => {}],
  ['not a usable model', (response) => response.end('<html>Sign in</html>')],
])('a failure that says "%s" leaves nothing behind, and can be retried', async (text, send) => {
  sendWeights = send;
  await expect(provider.load()).rejects.toMatchObject(failure('decision_unavailable', text));
  expect(await cached()).toEqual([]);
  sendWeights = whole;
  await provider.load();
  expect(await cached()).toEqual(['small']);
});

test('says when the hub is unreachable, or its address is wrong', async () => {
  await once(hub.close(), 'close');
  await expect(provider.load()).rejects.toMatchObject(failure('decision_unavailable', 'reached (ECONNREFUSED)'));
  vi.stubEnv('HF_ENDPOINT', 'not a URL');
  await expect(provider.load()).rejects.toThrow('HF_ENDPOINT must be');
});

test('an abort or a broken callback fails only its own caller', async () => {
  const controller = new AbortController();
  const results = await Promise.allSettled([
    provider.load({ signal: controller.signal, onProgress: () => controller.abort('enough') }),
    provider.load({ onProgress: () => expect.unreachable('broken') }),
    provider.load(),
  ]);
  expect(results).toMatchObject([{ reason: 'enough' }, { status: 'rejected' }, { status: 'fulfilled' }]);
});

test('the download stops when its last caller aborts', async () => {
  sendWeights = half;
  const controller = new AbortController();
  await expect(provider.load({ signal: controller.signal, onProgress: () => controller.abort('enough') })).rejects.toBe(
    'enough',
  );
  await expect.poll(cached).toEqual([]);
});

test('decide starts the load, which outlives an aborted call', async () => {
  const controller = new AbortController();
  sendWeights = (response) => {
    controller.abort('enough');
    whole(response);
  };
  await expect(provider.decide(request, controller)).rejects.toBe('enough');
  await expect(provider.decide(request)).resolves.toMatchObject({ model: 'acme/small' });
  expect(paths).toHaveLength(4);
});

test('a deadline gives back the time that a cached model takes to open', async () => {
  await provider.load();
  const tokenizer = await fakeRuntime.AutoTokenizer.from_pretrained();
  vi.spyOn(fakeRuntime.AutoTokenizer, 'from_pretrained').mockImplementationOnce(() => sleep(1100, tokenizer));
  const queue = new QueueClock();
  const call = withDeadline({ provider: 'local', timeoutMs: 1000, queue }, ({ signal }) =>
    local({ model: 'acme/small', cacheDir }).decide(request, { signal, queue }),
  );
  await expect(call).resolves.toMatchObject({ model: 'acme/small' });
});

test('clears away what a killed process left', async () => {
  const abandoned = join(cacheDir, 'acme/.download-old');
  await mkdir(abandoned, { recursive: true });
  await utimes(abandoned, 0, 0);
  await provider.load();
  expect(await cached()).toEqual(['small']);
});

test('says what is wrong with a folder or a damaged cache', async () => {
  await expect(local({ model: cacheDir }).load()).rejects.toMatchObject(failure('decision_disabled', 'no config.json'));
  await provider.load();
  await writeFile(join(cacheDir, 'acme/small/onnx/model.onnx'), 'damaged');
  await expect(local({ model: 'acme/small', cacheDir }).load()).rejects.toThrow('Delete the folder');
});

test('without the runtime, names the install command and downloads nothing', async () => {
  importFake = () => Promise.reject(new Error("Cannot find package '@huggingface/transformers' imported from /app"));
  await expect(provider.load()).rejects.toMatchObject(
    failure('decision_disabled', 'npm install @huggingface/transformers'),
  );
  expect(paths).toEqual([]);
});

// Synthetic: the errors of other platforms, as their users report them.
test.each([
  ["Cannot find module '../bin/napi-v6/darwin/x64/onnxruntime_binding.node'", 'Intel Mac'],
  ['Error loading shared library ld-linux-x86-64.so.2: No such file or directory', 'Alpine'],
  ['Could not load the "sharp" module using the linux-x64 runtime', '--include=optional sharp'],
  [
    "Cannot find package 'onnxruntime-common' imported from /app/node_modules/@huggingface/transformers/x.mjs",
    'reinstall',
  ],
])('a runtime that is installed, but fails with "%s", gives that cause', async (problem, remedy) => {
  importFake = () => Promise.reject(new Error(`${problem}\nRequire stack:`));
  const { code, message } = await provider.load().catch((error) => error);
  expect(code).toBe('decision_disabled');
  expect(message).toContain(`on ${process.platform}/${process.arch}: ${problem}.`);
  expect(message).toContain(remedy);
  expect(message).not.toContain('Install it');
});

test('a model with no pin resumes, unless its file has changed meanwhile', async () => {
  const breakThenSend = (etag: string): void => {
    sendWeights = (response) => {
      half(response.setHeader('etag', '"1"'), () => response.socket?.end());
      sendWeights = (next) => whole(next.setHeader('etag', etag));
    };
  };
  breakThenSend('"2"');
  await expect(provider.load()).rejects.toThrow('onnx/model.onnx changed while');
  breakThenSend('"1"');
  await provider.load();
  expect(await cached()).toEqual(['small']);
});
