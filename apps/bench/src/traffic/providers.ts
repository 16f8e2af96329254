// Two simulated providers for each run, each on a port of its own. Any message asks how many requests each pair has had.
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { repliesTo } from '../harness/replies';
import { countIn } from '../harness/workload';
import { type FaultsBySide, fateOf, type Side } from './faults';

export interface ProviderSettings {
  /** For each run. */
  readonly faults: readonly FaultsBySide[];
  /** In PEM. Absent, they speak plain HTTP. */
  readonly tls?: { readonly key: string; readonly cert: string };
}

const LATENCY_MS = 300;
const REPLIES = repliesTo('three');
const OUTAGE = JSON.stringify({ error: { message: 'A simulated outage.' } });

const { faults, tls }: ProviderSettings = JSON.parse(process.argv[2] as string);
const pairs = faults.map((faults) => ({ faults, requests: 0 }));
type Pair = (typeof pairs)[number];

function answerAs(pair: Pair, side: Side): RequestListener {
  const triesByCall = new Map<number, number>();
  const meet = (call: number): ReturnType<typeof fateOf> => {
    // A negative number marks a call that warms a client up.
    if (call < 0) return 'answer';
    const earlierTries = triesByCall.get(call) ?? 0;
    triesByCall.set(call, earlierTries + 1);
    pair.requests++;
    return fateOf(pair.faults[side] ?? {}, { call, side, earlierTries });
  };
  return (request, response) => {
    let body = '';
    request.on('data', (piece) => {
      body += piece;
    });
    request.on('end', () => {
      const fate = meet(countIn(body));
      if (fate === 'hang') return;
      const route = request.url?.split('/').at(-1) ?? '';
      response.statusCode = fate === 'answer' ? 200 : 503;
      response.setHeader('content-type', 'application/json');
      setTimeout(() => response.end(fate === 'answer' ? REPLIES[route] : OUTAGE), LATENCY_MS);
    });
  };
}

async function listen(listener: RequestListener): Promise<string> {
  const options = { keepAliveTimeout: 120_000, ...tls };
  const server = tls ? createTlsServer(options, listener) : createServer(options, listener);
  await once(server.listen({ host: '127.0.0.1', port: 0, backlog: 4096 }), 'listening');
  return `${tls ? 'https' : 'http'}://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

const urls = pairs.map(async (pair) => ({
  first: await listen(answerAs(pair, 'first')),
  second: await listen(answerAs(pair, 'second')),
}));
process.on('message', () => process.send?.(pairs.map(({ requests }) => requests)));
process.on('disconnect', () => process.exit());
process.send?.(await Promise.all(urls));
