// Synthetic faults, over real sockets, through both adapters and both transports.
import { inspect } from 'node:util';
import { gzipSync } from 'node:zlib';
import { createDecisions, DecisionError, jev, openai } from '@decisions/sdk';
import { describe, expect, test, vi } from 'vitest';
import { failure, hosts, jevReply, openaiReply, request, state } from '../../../tooling/kit/fixtures';
import { runScript } from '../../../tooling/kit/run-node';
import { type Handler, hang, reply, serve } from '../../../tooling/kit/test-server';

const KEY = 'k3y-that-must-not-leak';
const POSITION = { refund: 0, team: 1, mood: 2 };

/** Each format's way to write the same faults. */
const formats = {
  jev: {
    create: jev,
    good: jevReply,
    odds: (noul) => ({ type: 'noul', noul }),
    shares: (entries) => Object.fromEntries(entries),
    changing: (id, fields) => ({
      ...jevReply,
      answers: { ...jevReply.answers, [id]: fields && { ...jevReply.answers[id], ...fields } },
    }),
    repeated: JSON.stringify(jevReply).replace('"answers":{', '"answers":{"refund":{"type":"noul","noul":0.01},'),
    extra: { answers: { ...jevReply.answers, other: jevReply.answers.refund } },
  },
  openai: {
    create: openai,
    good: openaiReply,
    odds: (probability) => ({ type: 'predicate', probability }),
    shares: (entries) => entries.map(([value, probability]) => ({ value, probability })),
    changing: (id, fields) => ({
      ...openaiReply,
      answers: openaiReply.answers.flatMap((answer, at) =>
        at !== POSITION[id] ? answer : fields ? { ...answer, ...fields } : [],
      ),
    }),
    repeated: { answers: [...openaiReply.answers, openaiReply.answers[0]] },
    extra: { answers: [...openaiReply.answers, { ...openaiReply.answers[0], name: 'other' }] },
  },
};

const megabyte = Buffer.alloc(2 ** 20, ' ');
const bomb = gzipSync(Buffer.concat(Array(20).fill(megabyte)));
const head = (response) => response.writeHead(200, { 'content-type': 'application/json' });
const endless: Handler = (response) => {
  const pour = () => response.write(megabyte);
  head(response).on('drain', pour);
  pour();
};
const drip: Handler = (response) => {
  const timer = setInterval(() => response.write(' '), 10);
  head(response).on('close', () => clearInterval(timer));
};

describe.each([
  ['jev', 'the pool'],
  ['jev', 'fetch'],
  ['openai', 'the pool'],
  ['openai', 'fetch'],
])('%s over %s', (id, transport) => {
  const { create, good, odds, shares, changing, repeated, extra } = formats[id];
  const team = (...values) => ({
    probabilities: shares(values.map((value, at) => [['billing', 'tech', 'sales'][at], value])),
  });

  async function setUp(handler: Handler, apiKey = KEY) {
    const [faulty, spare] = [await serve(handler), await serve(reply(jevReply))];
    const provider = create({ baseUrl: faulty.url, apiKey, fetch: transport === 'fetch' ? fetch : undefined });
    return { faulty, client: createDecisions({ providers: [provider, jev({ id: 'spare', baseUrl: spare.url })] }) };
  }

  test.each<[string, Handler, string?]>([
    ['HTML', reply('<html>Welcome</html>')],
    ['an empty body', reply('')],
    ['cut-off JSON', reply(JSON.stringify(good).slice(0, -20))],
    ['no answers', reply({ answers: {} })],
    ['an empty list', reply({ answers: [] })],
    ['a missing answer', reply(changing('team', undefined))],
    ['an extra answer', reply(extra)],
    ['a repeated answer', reply(repeated)],
    ['an answer of the wrong kind', reply(changing('team', odds(0.5)))],
    ['an inherited name as the choice', reply(changing('team', { choice: 'toString' }))],
    ['null odds', reply(changing('refund', odds(null)))],
    ['odds in a string', reply(changing('refund', odds('0.9')))],
    ['negative odds', reply(changing('refund', odds(-1)))],
    ['odds above 1', reply(changing('refund', odds(93)))],
    ['a null score', reply(changing('mood', { score: null }))],
    ['a confidence above 1', reply(changing('team', { confidence: 88 }))],
    ['a distribution that lacks an option', reply(changing('team', team(0.9, 0.1)))],
    ['a distribution that sums to 0.5', reply(changing('team', team(0.4, 0.05, 0.05)))],
    ['a distribution of zeros', reply(changing('team', team(0, 0, 0)))],
    ['a contradicted choice', reply(changing('team', team(0.4, 0.6, 0)))],
    ['a contradicted score', reply(changing('mood', { score: 0 }))],
    ['a reply without end', endless],
    ['a small reply that inflates', (response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(bomb)],
    ['a stall before the headers', hang, 'timeout'],
    ['a stall after the headers', (response) => head(response).flushHeaders(), 'timeout'],
    ['a slow drip', drip, 'timeout'],
    [
      'a reset mid-body',
      (response) => head(response).write('{"ans', () => response.socket.resetAndDestroy()),
      'network',
    ],
    ['a redirect', (response) => response.writeHead(307, { location: '/elsewhere' }).end(), 'provider_error'],
  ])('%s fails for free, or falls back', async (_, handler, reason = 'malformed_reply') => {
    const { client, faulty } = await setUp(handler);
    const isStall = reason === 'timeout';
    await client.credits.add(1);
    const error = await failure(client.ask({ ...request, fallback: 'none', timeoutMs: isStall ? 150 : 15_000 }));
    expect(error).toBeInstanceOf(DecisionError);
    expect(error).toMatchObject({ code: isStall ? 'decision_timeout' : 'decision_unavailable', reason, provider: id });
    expect(await client.credits.balance()).toBe(1);
    expect(faulty.requests.slice(1)).toEqual([]);

    const result = await client.ask({ ...request, timeoutMs: isStall ? 700 : 15_000 });
    expect(result).toMatchObject({ provider: 'spare', fallback: { from: id, reason } });
    expect(await client.credits.balance()).toBe(0.995);
  });

  test.each([
    ['a rounded sum', changing('team', team(0.93, 0.04, 0.02))],
    ['a tie', changing('team', team(0.33, 0.33, 0.33))],
    ['a choice 0.01 under the top', changing('team', team(0.44, 0.45, 0.11))],
    ['unknown fields', { ...changing('team', { diagnostics: { a: 1 } }), object: 'decision' }],
  ])('%s passes', async (_, body) => {
    const { client } = await setUp(reply(body));
    expect(await client.ask(request)).toMatchObject({ provider: id, answers: { team: { choice: 'billing' } } });
  });

  test.each<[string, Handler, string?]>([
    ['a key with a line break', reply(good), `${KEY}\nX-Other: 1`],
    [
      'a 401 that echoes the key',
      (response, sent) => reply({ error: { message: `Bad: ${sent.headers.authorization}` } }, 401)(response),
    ],
    ['a request id that echoes the key', reply('', 500, { 'x-request-id': KEY, 'x-typesafe-request-id': KEY })],
    [
      'a 422 that echoes the request',
      (response, sent) =>
        reply({ detail: [{ loc: ['body'], msg: `Bad ${state.message}`, input: sent.body }] }, 422)(response),
    ],
    ['a 500 that echoes the request', (response, sent) => reply(`Cannot parse ${sent.text}`, 500)(response)],
    ['a 200 that echoes the state', reply(changing('team', { choice: state.message }))],
  ])('%s leaks nothing', async (_, handler, key) => {
    const { client } = await setUp(handler, key);
    const error = await failure(client.ask({ ...request, fallback: 'none' }));
    const everything = inspect([error, client, await client.logs.list()], { depth: null, showHidden: true });
    expect(error).toBeInstanceOf(DecisionError);
    expect(everything).not.toMatch(/must-not-leak|kettle/);
  });
});

describe('connections', () => {
  test('are reused, and one that the server closed while idle costs no call', async () => {
    const all = await hosts();
    const sockets = [];
    all.jev.server.on('connection', (socket) => sockets.push(socket));
    const client = createDecisions({ providers: all.providers });
    for (const _ of [1, 2, 3]) await client.ask(request);
    expect(sockets).toHaveLength(1);

    // The close crosses the next request on the wire.
    all.jev.handler = vi.fn(reply(jevReply)).mockImplementationOnce((response) => response.socket.destroy());
    expect(await client.ask({ ...request, fallback: 'none' })).toMatchObject({ provider: 'jev', actions: 0.005 });
    expect(sockets).toHaveLength(2);
  });

  test('a new one that dies is not sent again', async () => {
    const { providers, contacted } = await hosts({ jev: (response) => response.socket.destroy() });
    expect((await createDecisions({ providers }).ask(request)).fallback.reason).toBe('network');
    expect(contacted()).toEqual(['jev', 'openai']);
  });

  test("leave the host's fetch alone, and after faults keep no process alive", async () => {
    const [stalled, dripping, healthy] = [await serve(hang), await serve(drip), await serve(reply(jevReply))];
    const finished = await runScript(`
      import { createDecisions, jev } from '@decisions/sdk';
      const dispatcher = () => globalThis[Symbol.for('undici.globalDispatcher.1')];
      void Response;
      const before = dispatcher();
      for (const [baseUrl, timeoutMs] of [['${healthy.url}', 15000], ['${stalled.url}', 200], ['${dripping.url}', 200]]) {
        const call = createDecisions({ providers: [jev({ baseUrl })] }).ask({ ...${JSON.stringify(request)}, timeoutMs });
        console.log(await call.then(({ provider }) => provider, ({ code }) => code));
      }
      console.log(dispatcher() === before);`);
    expect(finished).toEqual({ code: 0, stderr: '', stdout: 'jev\ndecision_timeout\ndecision_timeout\ntrue\n' });
  });
});
