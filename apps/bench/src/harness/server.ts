// Serves fixed, simulated replies at /WORKLOAD/BEHAVIOUR/v1/…, and does as little work as it can.
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { repliesTo } from './replies';

const SLOW_MS = 20;

const bodies: Record<string, Record<string, string>> = { three: repliesTo('three'), wide: repliesTo('wide') };

const server = createServer({ keepAliveTimeout: 120_000 }, (request, response) => {
  const [, workload = '', behaviour, , route = ''] = (request.url ?? '').split('/');
  const send = (): void => void response.setHeader('content-type', 'application/json').end(bodies[workload]?.[route]);
  request.resume().on('end', () => {
    if (behaviour === 'quick') send();
    else if (behaviour === 'slow') setTimeout(send, SLOW_MS);
  });
});
server.listen(0, '127.0.0.1', () => process.send?.(`http://127.0.0.1:${(server.address() as AddressInfo).port}`));
process.on('disconnect', () => process.exit());
