import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import { type AddressInfo, connect } from 'node:net';
import { join } from 'node:path';
import { onTestFinished, type TestContext } from 'vitest';
import { jevReply } from './fixtures';
import { provided } from './provided';
import { temporaryFolder } from './run-node';
import { hang, serve } from './test-server';

const answer = (response: ServerResponse): unknown =>
  response.setHeader('content-type', 'application/json').end(JSON.stringify(jevReply));

/** A TLS host that answers as Jev, and a proxy that tunnels to it. */
export async function secureHost(context: TestContext, handle = answer) {
  const folder = temporaryFolder();
  const [key, certificate] = [join(folder, 'key.pem'), join(folder, 'certificate.pem')];
  const subject = ['-subj', '/CN=test', '-addext', 'subjectAltName=IP:127.0.0.1'];
  // Deno refuses a host whose certificate is an authority's.
  subject.push('-addext', 'basicConstraints=CA:FALSE');
  const openssl = provided('DECISIONS_TEST_OPENSSL', context);
  execFileSync(
    openssl,
    ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', certificate, ...subject],
    { stdio: 'ignore' },
  );
  const host = createServer({ key: readFileSync(key), cert: readFileSync(certificate) }, (_, response) =>
    handle(response),
  );
  await once(host.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => host.close().closeAllConnections());
  const { port } = host.address() as AddressInfo;

  const proxy = await serve(hang);
  const tunnels: string[] = [];
  proxy.server.on('connect', ({ url = '' }, socket) => {
    tunnels.push(url);
    socket.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(connect(port, '127.0.0.1').on('error', () => {})).pipe(socket);
  });
  return { host, port, certificate, proxy, tunnels };
}
