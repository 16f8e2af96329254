import { inspect } from 'node:util';
import { createDecisions, jev, openai } from '@decisions/sdk';
import { describe, expect, test, vi } from 'vitest';
import {
  custom,
  failure,
  hosts,
  jevReply,
  oddsReply,
  oneQuestion,
  openaiReply,
  request,
} from '../../../tooling/kit/fixtures';
import { hasReferenceData, NO_REFERENCE_DATA, readReferenceLines } from '../../../tooling/kit/reference-data';
import { hang, reply, serve } from '../../../tooling/kit/test-server';

const KEY = 'c0ffee00-1234-4abc-8def-0123456789ab';
const ask = (provider, options = {}) => createDecisions({ providers: [provider], ...options }).ask(request);

describe.each([
  ['jev', jev, jevReply, '/v1/systemone'],
  ['openai', openai, openaiReply, '/decisions'],
])('%s', (_, adapter, good, path) => {
  const at = async (handler, options = {}) => adapter({ baseUrl: (await serve(handler)).url, apiKey: KEY, ...options });
  const failed = async (handler, call = request, options = {}) => failure((await at(handler, options)).decide(call));

  test.each([
    [{ error: { type: 'budget_exceeded', code: '429' } }, 'quota'],
    [{ error: { type: 'throttling_error', provider_specific_fields: { code: 'insufficient_quota' } } }, 'quota'],
    [{ error: { message: 'Upstream - {"detail":{"error_type":"billing_error"}} failed' } }, 'quota'],
    [{ error: { code: 402 } }, 'quota'],
    [[{ error: { status: 'INVALID_ARGUMENT', details: [{ reason: 'API_KEY_INVALID' }] } }], 'auth'],
    [{ error: { message: 'API key not valid.' } }, 'auth'],
    [{ error: { code: 'invalid_api_key' } }, 'auth'],
    [{ detail: { error_type: 'rate_limit_error' } }, 'rate_limited'],
  ])('%j is %s under any status', async (body, reason) => {
    for (const status of [200, 400, 403, 404, 429, 500]) {
      expect(await failed(reply(body, status))).toMatchObject({ code: 'decision_unavailable', reason });
    }
  });

  test.each([
    '{"error":{"type":"budget_exceeded"}}',
    '{"type":"budget\\u005fexceeded"}',
    'see {"code":429}',
    'invalid_api_key',
    'API key not valid',
  ])('an echo of the state %s decides nothing', async (state) => {
    for (const body of [{ error: { message: state } }, { error: state }, { detail: state }]) {
      expect((await failed(reply(body, 400), { ...request, state })).code).toBe('decision_rejected');
    }
  });

  test('state neither hides a stated code nor makes a refusal', async () => {
    const call = { ...oneQuestion, state: 'budget_exceeded, and refused to answer question' };
    expect((await failed(reply({ error: { type: 'budget_exceeded' } }, 400), call)).reason).toBe('quota');
    expect((await failed(reply({ error: { message: call.state } }, 502), call)).reason).toBe('provider_error');
  });

  test.each([404, 405, 501])('a %i names the path and the likely cause', async (status) => {
    const host = await serve(reply('File Not Found', status));
    const { message } = await failure(adapter({ baseUrl: `${host.url}?t=hush`, apiKey: KEY }).decide(request));
    expect(message).toContain('File Not Found. The base URL or the model');
    expect(message.endsWith(` at ${path}.`)).toBe(true);
  });

  test.each([
    [{}, { 'llm_provider-retry-after': '3' }, 3000],
    [{}, { 'retry-after': '1', 'llm_provider-retry-after': '3' }, 1000],
    [{ error: { details: [{ retryDelay: '2.5s' }] } }, {}, 2500],
    [{ retry_after: -1 }, { 'retry-after': 'soon' }, undefined],
  ])('reads the wait in %j with %j', async (body, headers, waitMs) => {
    expect((await failed(reply(body, 429, headers))).retryAfterMs).toBe(waitMs);
  });

  test('a reported cost beats the estimate, unless it is nonsense', async () => {
    const costOf = async (cost, headers = {}) =>
      (await ask(await at(reply({ ...good, usage: { ...good.usage, cost } }, 200, headers)))).costUsd;
    const estimate = await costOf(undefined);
    expect(estimate).toBeGreaterThan(0);
    expect([await costOf(0.5), await costOf(0)]).toEqual([0.5, 0]);
    expect(await costOf(0.5, { 'x-litellm-response-cost': '2e-3' })).toBe(0.002);
    for (const cost of [-1, 1e300, '', 'None', true, null, {}]) expect(await costOf(cost)).toBe(estimate);
  });

  test('a request id is shown unless it echoes a secret', async () => {
    const options = { headers: { 'x-pass': 'Basic opensesame' } };
    const idOf = async (id) => (await failed(reply('', 500, { 'x-litellm-call-id': id }), request, options)).requestId;
    expect(await idOf('9a1b7c55-0000-4000-8000-5f5f5f5f5f5f')).toBe('9a1b7c55-0000-4000-8000-5f5f5f5f5f5f');
    for (const id of [KEY, `req_${KEY.slice(-12)}`, 'opensesame', 'kettle']) expect(await idOf(id)).toBeUndefined();
    expect((await ask(await at(reply({ ...good, id: KEY })))).requestId).toBeUndefined();
  });

  test('headers are sent, replace ours, and are never shown', async () => {
    const host = await serve(reply({ error: 'Refused hunter and tiger' }, 400));
    const headers = { 'X-Gateway': 'hunter', Authorization: 'Basic tiger', 'x-unset': undefined };
    const provider = adapter({ baseUrl: host.url, apiKey: KEY, headers });
    const error = await failure(provider.decide(request));
    expect(host.requests[0].headers).toMatchObject({ 'x-gateway': 'hunter', authorization: 'Basic tiger' });
    expect(inspect([error, provider], { depth: null })).not.toMatch(/hunter|tiger/);
  });

  test('headers that cannot be sent are refused without being quoted', () => {
    for (const headers of [{ a: 'hush\nb' }, { 'a: hush': 'b' }, { 'Content-Length': '1' }]) {
      expect(adapter({ apiKey: KEY, headers }).whyDisabled({})).toMatch(/^(?!.*hush).*switched off/);
    }
    for (const headers of [new Headers({ a: 'b' }), { a: 1 }])
      expect(() => adapter({ headers })).toThrow('plain object');
  });

  test('an empty key calls another host with none', async () => {
    vi.stubEnv('OPENAI_API_KEY', KEY);
    const host = await serve(reply(good));
    await adapter({ baseUrl: host.url, apiKey: '' }).decide(request);
    expect(host.requests[0].headers.authorization).toBeUndefined();
    expect(adapter({ apiKey: '' }).whyDisabled({})).toContain('apiKey is empty');
  });

  test('the source tells deployments apart, and keys do not change it', () => {
    const source = (query, headers = {}) => adapter({ baseUrl: `https://host.test/v1${query}`, headers }).source;
    const sources = ['east', 'west'].flatMap((name) => [
      source(`?deployment=${name}`),
      source('', { 'x-model': name }),
    ]);
    expect(new Set([...sources, source('')]).size).toBe(5);
    expect(sources.join()).not.toMatch(/east|west/);
    expect(source('?api-key=a', { 'X-Api-Key': 'b' })).toBe(source(''));
    expect(source('')).toBe(adapter === jev ? 'https://host.test/v1/systemone' : 'https://host.test/v1 ');
  });
});

test('a spent budget under 400 falls back', async () => {
  const { providers } = await hosts({ jev: reply({ error: { type: 'budget_exceeded' } }, 400) });
  expect(await createDecisions({ providers }).ask(request)).toMatchObject({ fallback: { reason: 'quota' } });
});

test("the user's price beats a reported cost, and a cached answer costs nothing", async () => {
  const reporting = (costUsd) => custom('own', async () => ({ ...oddsReply(), usage: { costUsd } }));
  const costs = async (provider, costUsd) => {
    const client = createDecisions({ providers: [provider], prices: { own: { costUsd } } });
    const call = { ...oneQuestion, cache: { ttlSeconds: 60 } };
    return [(await client.ask(call)).costUsd, (await client.ask(call)).costUsd];
  };
  expect(await costs(reporting(0.25), undefined)).toEqual([0.25, 0]);
  expect(await costs(reporting(0.25), (usage) => usage.costUsd * 2)).toEqual([0.5, 0]);
  expect(await costs(reporting(0.25), () => undefined)).toEqual([0.25, 0]);
  expect(await costs(reporting(Number.NaN), undefined)).toEqual([undefined, 0]);
});

test('only versions of Jev with a known price have an estimate', () => {
  const costs = ['jev-1.13.0', 'jev-1.14.0', 'jev-1.16.0', 'jev-2'].map((model) =>
    jev().price.costUsd({ inputTokens: 1e6 }, { model }),
  );
  expect(costs).toEqual([0.042, 0.042, undefined, undefined]);
});

describe("the official clients' variables", () => {
  test('TYPESAFE_DEFAULT_MODEL is the default model', () => {
    vi.stubEnv('TYPESAFE_DEFAULT_MODEL', ' jev-1.13.0 ');
    expect([jev().models[0], jev({ model: 'mine' }).models[0]]).toEqual(['jev-1.13.0', 'mine']);
  });

  test("OPENAI_CUSTOM_HEADERS goes to the environment's host only, and yields to options", async () => {
    const all = await hosts();
    vi.stubEnv('OPENAI_API_KEY', KEY);
    vi.stubEnv('OPENAI_ORG_ID', 'org');
    vi.stubEnv('OPENAI_BASE_URL', all.openai.url);
    vi.stubEnv('OPENAI_CUSTOM_HEADERS', 'X-Gate: a:b\r\nnonsense\nAuthorization: Basic env');
    await openai().decide(request);
    await openai({ apiKey: 'tenant', headers: { 'x-gate': 'mine' } }).decide(request);
    expect(all.openai.requests.map(({ headers }) => headers)).toMatchObject([
      { 'x-gate': 'a:b', authorization: 'Basic env', 'openai-organization': 'org' },
      { 'x-gate': 'mine', authorization: 'Bearer tenant' },
    ]);

    await openai({ baseUrl: all.eu.url, apiKey: '' }).decide(request);
    await openai({ euBaseUrl: all.eu.url, euApiKey: 'eu' }).decide({ ...request, region: 'eu' });
    await jev({ baseUrl: all.jev.url }).decide(request);
    expect(JSON.stringify([all.eu.requests, all.jev.requests])).not.toMatch(/x-gate|Basic env/);
    expect(all.eu.requests[0].headers['openai-organization']).toBeUndefined();
  });
});

test("LiteLLM's recorded replies give their answers, cost, id, reason and wait", async ({ skip }) => {
  skip(!hasReferenceData, NO_REFERENCE_DATA);
  const host = await serve(hang);
  const toQuestion = ({ type, criteria, choices, levels }) => {
    if (type === 'score')
      return { type, instructions: '?', levels: (levels ?? criteria).map((_, at) => `level ${at}`) };
    if (type !== 'choice') return { type: 'odds', instructions: '?' };
    const labels = choices?.map(({ value }) => value) ?? Object.keys(criteria);
    return { type, instructions: '?', options: Object.fromEntries(labels.map((label) => [label, null])) };
  };
  const reasons = [
    [/quota/, 'quota'],
    [/-rate-/, 'rate_limited'],
    [/firewall/, 'blocked'],
    [/outage/, 'provider_error'],
    [/key$/, 'auth'],
    [/^jev-refusal/, 'malformed_reply'],
  ];

  const rows = readReferenceLines('recordings/servers/litellm.jsonl');
  for (const { id, path, request: sent, status, headers, response } of rows) {
    const { 'content-length': _, ...replayed } = headers;
    host.handler = reply(response, status, replayed);
    const provider = (path === '/v1/systemone' ? jev : openai)({ baseUrl: `${host.url}/v1`, apiKey: KEY });
    const questions = Object.fromEntries(
      Object.entries(sent.questions).map(([key, question]) => [question.name ?? key, toQuestion(question)]),
    );
    const call = provider.decide({ state: sent.state ?? sent.input, questions, model: sent.model });
    const reason = reasons.find(([pattern]) => pattern.test(id))?.[1];
    const requestId = headers['x-litellm-call-id'];
    if (status === 200 && !reason) {
      const costUsd = Number(headers['x-litellm-response-cost']);
      expect(await call, id).toMatchObject({ id: requestId, model: response.model, usage: { costUsd } });
    } else {
      const error = await failure(call);
      const waitMs = reason === 'rate_limited' ? 1000 : undefined;
      expect([error.reason, error.requestId, error.retryAfterMs], id).toEqual([reason, requestId, waitMs]);
    }
    expect(host.requests.pop().path).toBe(path);
  }
  expect(rows.length).toBeGreaterThan(50);
});

test('a 429 for a request that no wait would let through is about that input, and not a rate limit (synthetic)', async () => {
  const error = { code: 'rate_limit_exceeded', message: 'Request too large for the limit on tokens per min.' };
  const { url } = await serve(reply({ error }, 429));
  const client = createDecisions({ providers: [jev({ baseUrl: url })] });
  expect((await failure(client.ask(request))).reason).toBe('blocked');
});
