import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { parseArgs } from 'node:util';
import { serve } from '@hono/node-server';
import { chooseEngine } from '../choose-engine';
import { printable } from '../from-command';
import { readSamples } from '../tickets';
import { createApp } from './app';
import { openInbox } from './inbox';

async function main(): Promise<void> {
  const { port } = parseArgs({ options: { port: { type: 'string', default: '4310' } } }).values;
  if (!/^\d+$/.test(port) || Number(port) > 65_535) throw new Error('--port must be a whole number up to 65535.');

  const engine = await chooseEngine();
  try {
    const inbox = await openInbox(engine, await readSamples());
    const server = serve({ fetch: createApp(inbox).fetch, hostname: '127.0.0.1', port: Number(port) });
    await once(server, 'listening').catch((error: Error) => {
      throw new Error(`${error.message}. Choose another port with: npm run web -- --port 4311`);
    });
    // A hosted model costs money, and a simulator in its place would put made-up answers in the user's store.
    if (!inbox.hasSamples() && engine.kind !== 'hosted') await inbox.askSamples();
    console.log(`The inbox is at http://127.0.0.1:${(server.address() as AddressInfo).port} (Ctrl-C stops it)`);
    await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  } finally {
    await engine.close();
  }
}

// A browser keeps its connections open, so the server is not waited for.
main().then(
  () => process.exit(0),
  (error: Error) => {
    console.error(printable(error.message));
    process.exit(1);
  },
);
