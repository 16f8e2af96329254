import { inspect } from 'node:util';
import { createDecisions, jev } from '@decisions/sdk';
import { expect, test, vi } from 'vitest';
import { failure, jevReply, request } from '../../../tooling/kit/fixtures';
import { hang, reply, serve } from '../../../tooling/kit/test-server';
import { proxyFor } from './proxy-setting';

function chosen(target, env) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  return proxyFor(new URL(target))?.url.href;
}

test.for([
  ['https://a.test', { HTTPS_PROXY: 'proxy:3128' }, 'http://proxy:3128/'],
  ['https://a.test', { HTTPS_PROXY: ' me:pw@10.0.0.1:3128\n' }, 'http://me:pw@10.0.0.1:3128/'],
  ['https://a.test', { https_proxy: ' ', HTTPS_PROXY: 'https://proxy' }, 'https://proxy/'],
  ['https://a.test', { https_proxy: 'lower', HTTPS_PROXY: 'upper' }, 'http://lower/'],
  ['https://a.test', { HTTPS_PROXY: 'socks5://proxy:1080' }, 'socks5://proxy:1080'],
  ['https://a.test', { HTTPS_PROXY: 'proxy', HTTP_PROXY: 'socks5h://other' }, 'http://proxy/'],
  ['https://a.test', { HTTP_PROXY: 'proxy' }, 'http://proxy/'],
  ['http://a.test', { http_proxy: '', HTTP_PROXY: 'proxy' }, 'http://proxy/'],
  ['http://a.test', { HTTPS_PROXY: 'socks5h://proxy' }, undefined],
  ['https://a.test', { ALL_PROXY: 'socks5h://proxy' }, undefined],
])('%s with %j goes by %s', ([target, env, expected]) => {
  expect(chosen(target, env)).toBe(expected);
});

test.for([
  ['api.a.test', 'other, A.test', true],
  ['a.test', '.a.test', true],
  ['api.a.test.', '*.a.test', true],
  ['a.test', 'localhost,*', true],
  ['a.test', 'a.test:443', true],
  ['[::1]:8443', '::1', true],
  ['[::1]:8443', '[::1]:8443', true],
  ['10.1.2.3', '10.0.0.0/8', true],
  ['11.1.2.3', '10.0.0.0/8,11.0.0.0/99,::/0', false],
  ['a.test', 'a.test:80', false],
  ['data.test', 'a.test', false],
])('%s with NO_PROXY=%s goes direct: %s', ([host, NO_PROXY, isDirect]) => {
  expect(chosen(`https://${host}`, { HTTPS_PROXY: 'proxy', no_proxy: '', NO_PROXY }) === undefined).toBe(isDirect);
});

test.for([
  'socks5h://me:hunter2@127.0.0.1:1080',
  'http://me:hunter2@',
  'http://me:1#hunter2@127.0.0.1:3128',
  'me:hunter2%@127.0.0.1:3128',
])('the unusable %s is named, opens no breaker, and yields to NO_PROXY', async (value) => {
  const host = await serve(reply(jevReply));
  const client = createDecisions({ providers: [jev({ baseUrl: host.url })] });
  vi.stubEnv('HTTP_PROXY', value);
  for (let call = 0; call < 30; call++) {
    const error = await failure(client.ask(request));
    expect(error).toMatchObject({ code: 'decision_disabled', attempts: [{ outcome: 'skipped' }] });
    expect(error.message).toMatch(/^The proxy in HTTP_PROXY cannot be used/);
    expect(inspect(error)).not.toContain('hunter2');
  }
  expect(host.requests).toEqual([]);
  vi.stubEnv('NO_PROXY', '127.0.0.1');
  expect((await client.ask(request)).attempts).toMatchObject([{ outcome: 'answered' }]);
});

test.for([
  ['me:p%40ss', 'me:p@ss'],
  ['token', 'token:'],
])('a proxy is sent the credentials %s, and is named when it refuses', async ([written, sent]) => {
  const [host, proxy] = [await serve(hang), await serve(hang)];
  const logins = [];
  proxy.server.on('connect', ({ headers }, socket) => {
    logins.push(headers['proxy-authorization']);
    socket.on('error', () => {}).end('HTTP/1.1 407 No\r\n\r\n');
  });
  vi.stubEnv('HTTP_PROXY', `${written}@${new URL(proxy.url).host}`);
  const error = await failure(jev({ baseUrl: host.url.replace('http', 'https') }).decide(request));
  expect(error.message).toMatch(/through the proxy in HTTP_PROXY.*407/);
  expect(logins).toEqual([`Basic ${btoa(sent)}`]);
});
