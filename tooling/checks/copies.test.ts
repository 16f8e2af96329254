// Each built package has its own copy of the code that they share.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, runNode } from '../kit/run-node';
import { reply, serve } from '../kit/test-server';

test('two packages in one process share a connection, and check a reply once', async () => {
  const host = await serve(reply({ answers: { q: { type: 'noul', noul: 0.25 } } }));
  let connections = 0;
  host.server.on('connection', () => connections++);
  const script = `const [sdk, adapter, protocol] = ['sdk', 'jev', 'protocol'].map((name) => require('./' + name + '/dist/index.cjs'));
    const request = protocol.parseRequest({ state: 'text', questions: { q: { type: 'odds', instructions: 'So?' } } });
    (async () => {
      for (const { jev } of [sdk, adapter]) {
        const response = await jev({ baseUrl: '${host.url}' }).decide(request);
        console.log(protocol.matchResponse(request, response) === response);
      }
    })();`;
  const finished = await runNode(['--input-type=commonjs', '--eval', script], { cwd: join(ROOT, 'packages') });
  expect([finished, connections]).toEqual([{ code: 0, stdout: 'true\ntrue\n', stderr: '' }, 1]);
});
