import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { jev } from '@decisions/jev';
import { expect, onTestFinished, test } from 'vitest';
import { jevReply, request } from '../../../tooling/fixtures';
import { provided } from '../../../tooling/provided';
import { runScript, temporaryFolder } from '../../../tooling/run-node';
import { hang, reply, serve } from '../../../tooling/test-server';

test('HTTPS_PROXY tunnels a call, unless NO_PROXY names the host', async (context) => {
  const [key, certificate] = ['key.pem', 'certificate.pem'].map((name) => join(temporaryFolder(), name));
  const subject = ['-subj', '/CN=test', '-addext', 'subjectAltName=IP:127.0.0.1'];
  const openssl = provided('DECISIONS_TEST_OPENSSL', context);
  execFileSync(
    openssl,
    ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', certificate, ...subject],
    { stdio: 'ignore' },
  );
  const host = createServer({ key: readFileSync(key), cert: readFileSync(certificate) }, (_, response) =>
    reply(jevReply)(response),
  );
  await once(host.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => host.close().closeAllConnections());
  const { port } = host.address();

  const proxy = await serve(hang);
  const tunnels: string[] = [];
  proxy.server.on('connect', ({ url }, socket) => {
    tunnels.push(url);
    socket.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(connect(port, '127.0.0.1').on('error', () => {})).pipe(socket);
  });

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
