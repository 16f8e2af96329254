import { jev } from '@decisions/jev';
import { expect, test, vi } from 'vitest';
import { jevReply, request } from '../../../tooling/kit/fixtures';
import { runScript } from '../../../tooling/kit/run-node';
import { secureHost } from '../../../tooling/kit/secure-host';
import { reply, serve } from '../../../tooling/kit/test-server';

/** The proxy allows no tunnel, as Squid does by default for any port but 443. */
async function behindProxy(handler) {
  const [host, proxy] = [await serve(reply(jevReply)), await serve(handler)];
  proxy.server.on('connect', (_, socket) => socket.end('HTTP/1.1 403 Forbidden\r\n\r\n'));
  vi.stubEnv('HTTP_PROXY', proxy.url.replace('//', '//ann:p%40ss@'));
  vi.stubEnv('NO_PROXY', '');
  return { host, proxy, provider: jev({ baseUrl: host.url }) };
}

test('plain HTTP is forwarded without a tunnel, over one kept connection', async () => {
  const { host, proxy, provider } = await behindProxy(reply(jevReply));
  const onConnection = vi.fn();
  proxy.server.on('connection', onConnection);
  await provider.decide(request);
  await provider.decide(request);
  expect(proxy.requests[1]).toMatchObject({
    path: expect.stringContaining(`${host.url}/v1/`),
    headers: { host: new URL(host.url).host, 'proxy-authorization': `Basic ${btoa('ann:p@ss')}` },
  });
  expect([onConnection.mock.calls.length, host.requests.length]).toEqual([1, 0]);
});

test.each([
  [407, {}],
  [403, { 'x-squid-error': 'ERR_ACCESS_DENIED 0' }],
])("the proxy's own %i names it, and allows a fallback", async (status, headers) => {
  const { provider } = await behindProxy(reply('Denied', status, headers));
  await expect(provider.decide(request)).rejects.toMatchObject({
    reason: 'network',
    message: expect.stringContaining(`through the proxy in HTTP_PROXY: it answered ${status}`),
  });
});

test('an https proxy forwards plain HTTP, and its certificate is checked against its own name', async (context) => {
  // The TLS host answers whatever it is sent, so here it plays the proxy.
  const { port, certificate } = await secureHost(context);
  const host = await serve(reply('', 500));
  const script = `
    import { jev } from '@decisions/sdk';
    await jev({ baseUrl: 'http://localhost:${new URL(host.url).port}' }).decide(${JSON.stringify(request)});`;
  const env = { HTTP_PROXY: `https://127.0.0.1:${port}`, NO_PROXY: '', NODE_EXTRA_CA_CERTS: certificate };
  expect(await runScript(script, { env })).toEqual({ code: 0, stdout: '', stderr: '' });
});
