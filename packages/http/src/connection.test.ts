import { setTimeout as sleep } from 'node:timers/promises';
import { jev } from '@decisions/jev';
import { expect, test } from 'vitest';
import { jevReply, request } from '../../../tooling/kit/fixtures';
import { runScript } from '../../../tooling/kit/run-node';
import { secureHost } from '../../../tooling/kit/secure-host';
import { reply, serve } from '../../../tooling/kit/test-server';

test('HTTPS_PROXY tunnels a call, unless NO_PROXY names the host', async (context) => {
  const { port, certificate, proxy, tunnels } = await secureHost(context);
  const script = `
    import { Decisions } from '@decisions/sdk';
    for (const _ of [1, 2]) console.log((await Decisions.ask({ ...${JSON.stringify(request)}, timeoutMs: 15000 })).provider);`;
  const env = {
    TYPESAFE_BASE_URL: `https://127.0.0.1:${port}`,
    HTTPS_PROXY: proxy.url,
    NODE_EXTRA_CA_CERTS: certificate,
  };
  for (const NO_PROXY of ['', '127.0.0.1']) {
    expect(await runScript(script, { env: { ...env, NO_PROXY } })).toEqual({
      code: 0,
      stdout: 'jev\njev\n',
      stderr: '',
    });
    expect(tunnels).toEqual([`127.0.0.1:${port}`]);
  }
});

test.for(['directly', 'through a proxy'])(
  'a burst over TLS, %s, resumes the session of an aborted connection',
  async (route, context) => {
    const held = [];
    let requests = 0;
    const { host, port, certificate, proxy } = await secureHost(context, (response) => {
      // The first is answered and the second left to be aborted. The burst is held until it has used every connection.
      if (++requests === 1) return reply(jevReply)(response);
      if (requests > 2) held.push(response);
      if (requests >= 2 + 50) held.splice(0).forEach(reply(jevReply));
    });
    const resumed = [];
    host.on('secureConnection', (socket) => resumed.push(socket.isSessionReused()));
    const script = `
    import { subscribe } from 'node:diagnostics_channel';
    import { jev } from '@decisions/sdk';
    const provider = jev({ maxConnections: 50 });
    const ask = (signal) => provider.decide(${JSON.stringify(request)}, { signal });
    await ask();
    const controller = new AbortController();
    subscribe('undici:request:bodySent', () => setImmediate(() => controller.abort()));
    await ask(controller.signal).catch(({ name }) => console.log(name));
    console.log((await Promise.all(Array.from({ length: 200 }, () => ask()))).length);`;
    const env = {
      TYPESAFE_BASE_URL: `https://127.0.0.1:${port}`,
      HTTPS_PROXY: route === 'directly' ? '' : proxy.url,
      NO_PROXY: '',
      NODE_EXTRA_CA_CERTS: certificate,
    };
    expect(await runScript(script, { env })).toEqual({ code: 0, stdout: 'AbortError\n200\n', stderr: '' });
    expect(resumed).toEqual([false, ...Array(50).fill(true)]);
  },
);

test('a connection stays warm across a minute of quiet', { timeout: 90_000 }, async (context) => {
  context.skip(!process.env.DECISIONS_TEST_SLOW, 'DECISIONS_TEST_SLOW is not set');
  const host = await serve(reply(jevReply));
  host.server.keepAliveTimeout = 0;
  let connections = 0;
  host.server.on('connection', () => connections++);
  const provider = jev({ baseUrl: host.url });
  await provider.decide(request);
  await sleep(61_000);
  await provider.decide(request);
  expect(connections).toBe(1);
});
