import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';

/** Forwards to a loopback port, adding `delayMs` to each round trip. Gives its own port. */
export async function startDelayProxy(targetPort: number, delayMs: number): Promise<number> {
  const proxy = createServer({ noDelay: true }, (client) => {
    const server = connect({ host: '127.0.0.1', port: targetPort, noDelay: true });
    // The whole delay is on the way in, since every timer runs a little late. Timers of one length keep their order.
    client.on('data', (piece) => setTimeout(() => server.write(piece), delayMs));
    client.on('close', () => setTimeout(() => server.end(), delayMs));
    server.pipe(client);
    client.on('error', () => server.destroy());
    server.on('error', () => client.destroy());
  });
  await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');
  return (proxy.address() as AddressInfo).port;
}
