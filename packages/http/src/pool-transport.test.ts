import { jev } from '@decisions/jev';
import { openai } from '@decisions/openai';
import { expect, test, vi } from 'vitest';
import { jevReply, openaiReply, request } from '../../../tooling/kit/fixtures';
import { runScript } from '../../../tooling/kit/run-node';
import { hang, reply, serve } from '../../../tooling/kit/test-server';
import { defaultTransport as edgeTransport } from './default-transport.edge';
import { WARM_CONNECTIONS } from './pool';

const patiently = { timeout: 30_000 };
const burst = (provider, length) => Promise.all(Array.from({ length }, () => provider.decide(request)));

/** A host that answers nothing until it holds `together` requests, which takes that many connections. */
async function gatheringHost(together, body = jevReply) {
  const held = [];
  const host = await serve((response) => {
    held.push(response);
    if (host.requests.length >= together) held.splice(0).forEach(reply(body));
  });
  const sockets = [];
  host.server.on('connection', (socket) => sockets.push(socket)).keepAliveTimeout = 0;
  return { url: host.url, sockets, stillOpen: () => sockets.filter((socket) => !socket.destroyed) };
}

test('1,200 calls at once are all answered over 320 connections, of which a few stay open', async () => {
  const host = await gatheringHost(320);
  expect(await burst(jev({ baseUrl: host.url }), 1200)).toHaveLength(1200);
  expect(host.sockets).toHaveLength(320);
  await vi.waitFor(() => expect(host.stillOpen()).toHaveLength(WARM_CONNECTIONS), patiently);
});

test.for([
  [jev, jevReply],
  [openai, openaiReply],
])('providers with one bound share connections, and another bound has its own', async ([create, body]) => {
  const host = await gatheringHost(5, body);
  const providers = [2, 2, 3].map((maxConnections) => create({ baseUrl: host.url, apiKey: 'key', maxConnections }));
  await Promise.all(providers.map((provider) => burst(provider, 10)));
  expect(host.sockets).toHaveLength(5);
});

test('a request that times out in the queue is never sent, and an abort frees its place', async () => {
  const host = await serve(hang);
  const options = { baseUrl: host.url, maxConnections: 1 };
  const controller = new AbortController();
  const first = jev(options).decide(request, { signal: controller.signal });
  await vi.waitFor(() => expect(host.requests).toHaveLength(1), patiently);
  host.handler = reply(jevReply);
  const last = jev(options).decide(request);
  await expect(jev({ ...options, timeoutMs: 20 }).decide(request)).rejects.toMatchObject({ reason: 'timeout' });
  controller.abort('gone');
  await expect(first).rejects.toBe('gone');
  await last;
  expect(host.requests).toHaveLength(2);
});

test('queued requests keep a process alive, and spare connections do not', async () => {
  const host = await gatheringHost(20);
  const finished = await runScript(`
    import { jev } from '@decisions/sdk';
    const provider = jev({ baseUrl: '${host.url}', maxConnections: 20 });
    const answers = await Promise.all(Array.from({ length: 100 }, () => provider.decide(${JSON.stringify(request)})));
    await new Promise(setImmediate);
    console.log(answers.length, process.getActiveResourcesInfo().filter((kind) => /Timeout|TCP/.test(kind)));`);
  expect(finished).toEqual({ code: 0, stdout: '100 []\n', stderr: '' });
});

test.for([jev, openai])('a bad maxConnections is refused, with or without a key', (create) => {
  const bad = [0, -1, 1.5, Number.NaN, Number.POSITIVE_INFINITY, '8', null].map((maxConnections) => ({
    maxConnections,
  }));
  for (const options of [...bad, { maxConnections: 8, fetch }]) {
    for (const apiKey of ['', 'key']) {
      expect(() => create({ ...options, apiKey })).toThrow(
        expect.objectContaining({ code: 'decision_invalid', message: expect.stringContaining('maxConnections') }),
      );
    }
  }
});

test('an edge runtime refuses maxConnections', () => {
  expect(() => edgeTransport(8)).toThrow('maxConnections cannot be set here');
});
