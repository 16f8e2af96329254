// The hub, its storage and the proxies here are synthetic.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { temporaryFolder } from '../../../tooling/kit/run-node';
import { closedUrl, hang, reply, serve } from '../../../tooling/kit/test-server';
import { loadTogether } from './loading';
import { openModel } from './model-folder';
import { PINS } from './pinned-models';

const WEIGHTS = Array.from({ length: 30_000 }, (_, index) => index).join();
const CUT = 50_000;
const sha256 = createHash('sha256').update(WEIGHTS).digest('hex');
PINS.set('acme/pinned', { revision: 'abc123', files: { weights: { bytes: WEIGHTS.length, sha256 } } });

const ranged = (response, { headers }) => {
  const from = Number(headers.range?.match(/\d+/)[0] ?? 0);
  response.writeHead(from ? 206 : 200, { 'content-length': WEIGHTS.length - from }).end(WEIGHTS.slice(from));
};

async function hubThat(handler) {
  const hub = await serve(handler);
  vi.stubEnv('HF_ENDPOINT', hub.url);
  const cacheDir = temporaryFolder();
  const load = (task = {}) =>
    openModel(
      { model: 'acme/pinned', cacheDir, signal: new AbortController().signal, onProgress() {}, ...task },
      async (folder) => readFileSync(join(folder, 'weights'), 'utf8'),
    );
  return { hub, load, cached: () => readdirSync(join(cacheDir, 'acme')) };
}

/** A cache that holds the first part of the weights. */
async function interrupted() {
  const made = await hubThat((response) =>
    response.writeHead(200, { 'content-length': WEIGHTS.length }).write(WEIGHTS.slice(0, CUT)),
  );
  const controller = new AbortController();
  const onProgress = ({ loadedBytes }) => loadedBytes === CUT && controller.abort(new Error('enough'));
  await expect(made.load({ signal: controller.signal, onProgress })).rejects.toThrow('enough');
  expect(made.cached()).not.toContain('pinned');
  return made;
}

beforeEach(() => {
  for (const name of ['HF_TOKEN', 'HF_HUB_OFFLINE', 'TRANSFORMERS_OFFLINE']) vi.stubEnv(name, undefined);
});

test('asks for the pinned revision, once', async () => {
  const { hub, load, cached } = await hubThat(ranged);
  expect([await load(), await load()]).toEqual([WEIGHTS, WEIGHTS]);
  expect(hub.requests.map(({ path }) => path)).toEqual(['/acme/pinned/resolve/abc123/weights']);
  expect(cached()).toEqual(['pinned']);
});

test('refuses a file with another hash, and starts it afresh next time', async () => {
  const { hub, load, cached } = await hubThat(reply(WEIGHTS.replace('1', '2')));
  await expect(load()).rejects.toMatchObject({
    code: 'decision_unavailable',
    message: expect.stringContaining('SHA-256'),
  });
  expect(cached()).not.toContain('pinned');
  hub.handler = ranged;
  expect(await load()).toBe(WEIGHTS);
});

test('resumes where it stopped, even after a login page', async () => {
  const { hub, load } = await interrupted();
  hub.handler = (response) => response.end('<html>Sign in</html>');
  await expect(load()).rejects.toThrow('pinned size');
  hub.handler = ranged;
  const onProgress = vi.fn();
  expect(await load({ onProgress })).toBe(WEIGHTS);
  expect(hub.requests.at(-1).headers.range).toBe(`bytes=${CUT}-`);
  expect(onProgress).toHaveBeenLastCalledWith({ loadedBytes: WEIGHTS.length, totalBytes: WEIGHTS.length });
});

test('starts again if the hub ignores the range', async () => {
  const { hub, load } = await interrupted();
  hub.handler = reply(WEIGHTS);
  expect(await load()).toBe(WEIGHTS);
});

test('one load outlasts a 503, a dropped connection, broken transfers and a silence', async () => {
  vi.stubEnv('HF_HUB_DOWNLOAD_TIMEOUT', '1');
  const part =
    (then) =>
    (response, { headers }) => {
      const from = Number(headers.range?.match(/\d+/)[0] ?? 0);
      response.writeHead(from ? 206 : 200, { 'content-length': WEIGHTS.length - from });
      response.write(WEIGHTS.slice(from, from + 1000));
      onProgress.mockImplementation(({ loadedBytes }) => loadedBytes === from + 1000 && then(response));
    };
  const drop = (response) => response.socket.destroy();
  const steps = [reply('', 503), drop, part(drop), part(drop), part(hang), part(drop), ranged];
  const { hub, load } = await hubThat((...exchange) => steps.shift()(...exchange));
  const onProgress = vi.fn();
  expect(await load({ onProgress })).toBe(WEIGHTS);
  const ranges = hub.requests.slice(3).map(({ headers }) => headers.range);
  expect(ranges).toEqual(['bytes=1000-', 'bytes=2000-', 'bytes=3000-', 'bytes=4000-']);
  expect(onProgress).toHaveBeenLastCalledWith({ loadedBytes: WEIGHTS.length, totalBytes: WEIGHTS.length });
});

test.each([
  [403, 1],
  [503, 4],
])('names the storage host that answers %i, after %i tries', async (status, tries) => {
  const storage = await serve(reply('', status));
  const { load } = await hubThat(reply('', 302, { location: `${storage.url}/blob?signature=secret` }));
  const { message } = await load().catch((error) => error);
  expect(message).toMatch(new RegExp(`: ${new URL(storage.url).host} .* answered ${status} for weights.$`));
  expect(storage.requests).toHaveLength(tries);
});

test('names the storage host that cannot be reached', async () => {
  const storage = await closedUrl();
  const { load } = await hubThat(reply('', 302, { location: storage }));
  await expect(load()).rejects.toThrow(new RegExp(`: ${new URL(storage).host} .* could not be reached`));
});

test('several downloads can fill one cache at once', async () => {
  const { load, cached } = await hubThat(ranged);
  expect(await Promise.all([load(), load(), load()])).toEqual([WEIGHTS, WEIGHTS, WEIGHTS]);
  expect(cached()).toEqual(['pinned']);
});

test('offline, it uses only the cache', async () => {
  const { hub, load } = await hubThat(ranged);
  vi.stubEnv('HF_HUB_OFFLINE', '1');
  await expect(load()).rejects.toThrow('not in the cache, and HF_HUB_OFFLINE is set');
  expect(hub.requests).toEqual([]);
  vi.stubEnv('HF_HUB_OFFLINE', '0');
  await load();
  vi.stubEnv('HF_HUB_OFFLINE', 'true');
  expect(await load()).toBe(WEIGHTS);
});

test('gives up on silence after HF_HUB_DOWNLOAD_TIMEOUT', async () => {
  const { load } = await hubThat(hang);
  vi.stubEnv('HF_HUB_DOWNLOAD_TIMEOUT', '0.05');
  await expect(load()).rejects.toThrow('sent nothing for 50 ms');
});

test.each(['HF_HUB_DOWNLOAD_TIMEOUT', 'HF_TOKEN', 'HTTP_PROXY'])('names a bad %s without quoting it', async (name) => {
  const { load } = await hubThat(ranged);
  vi.stubEnv(name, 'secret word');
  const { message } = await load().catch((error) => error);
  expect(message).toMatch(new RegExp(`${name} (must be|cannot be used)`));
  expect(message).not.toContain('secret');
});

test('sends the token to the hub, and not to where the hub redirects', async () => {
  const storage = await serve(ranged);
  const { hub, load } = await hubThat(reply('', 302, { location: `${storage.url}/blob` }));
  vi.stubEnv('HF_TOKEN', 'made-up');
  expect(await load()).toBe(WEIGHTS);
  expect([hub, storage].map(({ requests }) => requests[0].headers.authorization)).toEqual([
    'Bearer made-up',
    undefined,
  ]);
});

test.each([
  ['', 'proxy'],
  ['127.0.0.1', 'hub'],
  ['127.0.0.0/8', 'hub'],
])('with a proxy, and NO_PROXY "%s", asks the %s', async (noProxy, asked) => {
  const { hub, load } = await hubThat(ranged);
  const proxy = await serve(ranged);
  vi.stubEnv('HTTP_PROXY', proxy.url);
  vi.stubEnv('NO_PROXY', noProxy);
  expect(await load()).toBe(WEIGHTS);
  expect({ hub: hub.requests.length, proxy: proxy.requests.length }).toEqual({ hub: 0, proxy: 0, [asked]: 1 });
});

test('a redirect from a host in NO_PROXY goes through the proxy', async () => {
  const [storage, proxy] = [await serve(ranged), await serve(ranged)];
  const { hub, load } = await hubThat(reply('', 302, { location: `${storage.url}/blob` }));
  vi.stubEnv('HTTP_PROXY', proxy.url);
  vi.stubEnv('NO_PROXY', new URL(hub.url).host);
  expect(await load()).toBe(WEIGHTS);
  expect(proxy.requests.map(({ path }) => path)).toEqual([`${storage.url}/blob`]);
});

test.each([
  ['http', 403],
  ['http', 407],
  ['https', 403],
])('names the proxy that refuses an %s download with %i', async (scheme, status) => {
  const { hub, load } = await hubThat(ranged);
  const proxy = await serve(reply('Denied', status));
  proxy.server.on('connect', (_, socket) => socket.end(`HTTP/1.1 ${status} No\r\n\r\n`));
  vi.stubEnv('HF_ENDPOINT', hub.url.replace('http', scheme));
  vi.stubEnv('HTTP_PROXY', proxy.url);
  vi.stubEnv('NO_PROXY', '');
  const { message } = await load().catch((error) => error);
  expect(message).toContain('through the proxy in HTTP_PROXY');
  expect(message).toContain(String(status));
});

test('two models are reported as one download, with its total known from the start', async () => {
  const model = (bytes) => ({
    bytesToFetch: () => bytes,
    load: async ({ onProgress }) => onProgress({ loadedBytes: bytes, totalBytes: bytes }),
  });
  const onProgress = vi.fn();
  await loadTogether([model(10), model(40)], { onProgress });
  expect(onProgress.mock.calls).toEqual([[{ loadedBytes: 10, totalBytes: 50 }], [{ loadedBytes: 50, totalBytes: 50 }]]);
});
