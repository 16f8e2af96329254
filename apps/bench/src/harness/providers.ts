// Pairs of providers that serve fixed, simulated replies. Any message asks how many requests each pair has had.
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import type { Certificate } from './certificate';
import { readSettings, serve } from './child';
import { type FaultsBySide, fateOf, type Side } from './faults';
import { repliesTo } from './replies';
import { countIn, type WorkloadName } from './workload';

export interface Pair {
  readonly workload: WorkloadName;
  readonly latencyMs?: number;
  /** With none, requests are not read, so that serving costs as little as it can. */
  readonly faults?: FaultsBySide;
}

/** The first message has these for each pair. */
export type Urls = Readonly<Record<Side, string>>;

const REPLIES = { three: await repliesTo('three'), wide: await repliesTo('wide') };
const OUTAGE = JSON.stringify({ error: { message: 'A simulated outage.' } });

const [settings, tls] = readSettings<[Pair[], Certificate | null]>();
const pairs = settings.map((pair) => ({ ...pair, requests: 0 }));

function answerAs(pair: (typeof pairs)[number], side: Side): RequestListener {
  const triesByCall = new Map<number, number>();
  const meet = (call: number): ReturnType<typeof fateOf> => {
    // A negative number marks a call that warms a client up.
    if (call < 0) return 'answer';
    const earlierTries = triesByCall.get(call) ?? 0;
    triesByCall.set(call, earlierTries + 1);
    pair.requests++;
    return fateOf(pair.faults?.[side] ?? {}, { call, side, earlierTries });
  };
  return (request, response) => {
    let body = '';
    request.on('data', (piece) => {
      if (pair.faults) body += piece;
    });
    request.on('end', () => {
      const fate = pair.faults ? meet(countIn(body)) : 'answer';
      if (fate === 'hang') return;
      const route = request.url?.split('/').at(-1) ?? '';
      response.statusCode = fate === 'answer' ? 200 : 503;
      response.setHeader('content-type', 'application/json');
      const send = (): unknown => response.end(fate === 'answer' ? REPLIES[pair.workload][route] : OUTAGE);
      if (pair.latencyMs) setTimeout(send, pair.latencyMs);
      else send();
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
serve(await Promise.all(urls), () => pairs.map(({ requests }) => requests));
