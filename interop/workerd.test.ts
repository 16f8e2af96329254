import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { build } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { hosts, request } from '../tooling/kit/fixtures';
import { ROOT, temporaryFolder } from '../tooling/kit/run-node';
import { hang, reply, serve } from '../tooling/kit/test-server';

const workerd = createRequire(import.meta.url)('workerd').default;

// No Node compatibility, and no network but loopback.
const CONFIG = `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
  services = [
    (name = "main", worker = (modules = [(name = "worker", esModule = embed "worker.js")], compatibilityDate = "2025-06-01")),
    (name = "internet", network = (allow = ["local"])),
  ],
  sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")],
);`;

/** Bundles built packages by their names. For this platform, an import of one of Node's modules is an error. */
async function bundle(contents: string, folder: string, condition = 'workerd') {
  const stdin = { contents, resolveDir: join(ROOT, folder) };
  const options = { bundle: true, format: 'esm', platform: 'neutral', write: false, tsconfigRaw: {} } as const;
  return (await build({ ...options, stdin, conditions: [condition] })).outputFiles[0].text;
}

async function startWorker(imports: string, body: string, folder = 'interop') {
  const cwd = temporaryFolder();
  const source = `${imports}
    export default { async fetch(incoming) {
      const request = await incoming.json();
      return Response.json(await (${body}).catch(({ code, message }) => ({ code, message })));
    } };`;
  writeFileSync(join(cwd, 'worker.js'), await bundle(source, folder));
  writeFileSync(join(cwd, 'config.capnp'), CONFIG);
  const child = spawn(workerd, ['serve', 'config.capnp', '--control-fd=3'], {
    cwd,
    stdio: ['ignore', 'inherit', 'inherit', 'pipe'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const { port } = JSON.parse(await once(child.stdio[3], 'data'));
  return async (fields = {}) => {
    const sent = JSON.stringify({ ...request, ...fields });
    return (await fetch(`http://127.0.0.1:${port}`, { method: 'POST', body: sent })).json();
  };
}

async function startSdk() {
  const servers = await hosts();
  const ask = await startWorker(
    `import { createDecisions, jev, openai } from '@decisions/sdk';
    const providers = [jev({ baseUrl: '${servers.jev.url}' }), openai({ baseUrl: '${servers.openai.url}/v1', apiKey: 'key' })];
    const client = createDecisions({ providers });`,
    'client.ask(request)',
  );
  return { ...servers, ask };
}

test('the SDK answers, times out and falls back inside workerd, and follows no redirect', async () => {
  const { ask, jev, eu, contacted } = await startSdk();
  expect(await ask()).toMatchObject({ provider: 'jev', answers: { team: { choice: 'billing' } } });
  jev.handler = hang;
  expect(await ask({ timeoutMs: 100, fallback: 'none' })).toMatchObject({ code: 'decision_timeout' });
  jev.handler = reply('', 307, { location: eu.url });
  expect(await ask()).toMatchObject({ provider: 'openai', rule: 'fallback' });
  expect(contacted()).not.toContain('eu');
});

test('overlapping requests do not depend on each other, and later ones are served from the cache', async () => {
  const { ask, jev, contacted } = await startSdk();
  jev.handler = hang;
  const options = { cache: { ttlSeconds: 60 }, timeoutMs: 2000 };
  const results = await Promise.all([ask(options), sleep(500).then(() => ask(options))]);
  expect(results.map(({ provider, message }) => provider ?? message)).toEqual(['openai', 'openai']);
  contacted();
  expect([(await ask(options)).cached, contacted()]).toEqual([true, []]);
});

test("the caller's signal stops an attempt", async () => {
  const { url } = await serve(hang);
  const call = `jev({ baseUrl: '${url}', timeoutMs: 600000 }).decide(request, { signal: AbortSignal.timeout(50) })`;
  const ask = await startWorker("import { jev } from '@decisions/sdk';", call);
  expect(await ask()).toMatchObject({ code: DOMException.TIMEOUT_ERR });
});

test.each(['jev', 'openai'])('%s works alone inside workerd', async (name) => {
  const { url } = (await hosts())[name];
  const provider = `${name}({ baseUrl: '${url}/v1', apiKey: 'key' })`;
  const ask = await startWorker(
    `import { ${name} } from '@decisions/${name}';`,
    `${provider}.decide(request)`,
    'packages/sdk',
  );
  expect(await ask()).toMatchObject({ answers: { team: { value: { choice: 'billing' } } } });
});

test.each(['edge-light', 'worker'])('the %s condition leaves Node out too', async (condition) => {
  const text = await bundle("export * from '@decisions/sdk'; export * from '@decisions/sdk/ai';", 'interop', condition);
  expect(text).not.toMatch(/undici|["']node:/);
});
