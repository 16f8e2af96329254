import { jev } from '@decisions/jev';
import { describe, expect, test, vi } from 'vitest';
import { failure, image, jevReply, request } from '../../../tooling/kit/fixtures';
import { hasReferenceData, NO_REFERENCE_DATA, readReferenceLines } from '../../../tooling/kit/reference-data';
import { hang, reply, serve } from '../../../tooling/kit/test-server';

const mapValues = (members, convert) =>
  Object.fromEntries(Object.entries(members).map(([key, member]) => [key, convert(member)]));

test('every recorded exchange is sent as recorded and decodes to the recorded values', async ({ skip }) => {
  skip(!hasReferenceData, NO_REFERENCE_DATA);
  const host = await serve(hang);
  const provider = jev({ baseUrl: host.url });
  const toQuestion = ({ type, instructions, criteria }) =>
    ({
      noul: { type: 'odds', instructions },
      choice: { type, instructions, options: criteria },
      score: { type, instructions, levels: criteria },
    })[type];
  const toAnswer = ({ type, noul, choice, score, probabilities, confidence }) => ({
    value: {
      noul: { type: 'odds', odds: noul },
      choice: { type, choice, probabilities },
      score: { type, score, probabilities: Object.values(probabilities ?? {}) },
    }[type],
    providerConfidence: confidence,
  });

  const rows = readReferenceLines('recordings/jev.jsonl');
  for (const { request: sent, status, headers, response } of rows) {
    const id = headers?.['x-typesafe-request-id'];
    host.handler = reply(response, status, id ? { 'x-typesafe-request-id': id } : {});
    const call = provider.decide({
      model: sent.model,
      state: sent.state,
      questions: mapValues(sent.questions, toQuestion),
    });
    if (status === 200) {
      expect(await call).toEqual({
        id,
        model: response.model,
        answers: mapValues(response.answers, toAnswer),
        usage: { inputTokens: response.usage.input_tokens, outputTokens: response.usage.output_tokens },
      });
    } else {
      expect(await failure(call)).toMatchObject({ code: 'decision_unavailable', reason: 'auth', upstreamStatus: 401 });
    }
    // The adapter sends no images, so that one request is compared without its asset.
    expect(host.requests.pop().body).toEqual({ ...sent, assets: undefined });
  }
  expect(rows.length).toBeGreaterThan(100);
});

describe('synthetic exchanges', () => {
  test('sends criteria, described levels and structured content', async () => {
    const host = await serve(reply(jevReply));
    await jev({ baseUrl: host.url, apiKey: 'key' }).decide({
      state: ['one', 'two'],
      questions: {
        refund: { type: 'odds', instructions: { ask: 'Refund?' }, criteria: { yes: 'Money back', no: 'Other' } },
        team: { type: 'choice', options: { billing: null, tech: { covers: ['bugs'] }, sales: 'Plans' } },
        mood: {
          type: 'score',
          levels: ['20', { label: '21', description: 'Warm' }, { label: '22', description: ['Hot'] }],
        },
      },
    });
    expect(host.requests[0]).toMatchObject({ path: '/v1/systemone', headers: { authorization: 'Bearer key' } });
    expect(host.requests[0].body).toEqual({
      model: 'jev-latest',
      state: ['one', 'two'],
      questions: {
        refund: { type: 'noul', instructions: { ask: 'Refund?' }, criteria: { true: 'Money back', false: 'Other' } },
        team: { type: 'choice', criteria: { billing: null, tech: { covers: ['bugs'] }, sales: 'Plans' } },
        mood: { type: 'score', criteria: ['20', '21: Warm', { label: '22', description: ['Hot'] }] },
      },
    });
  });

  test('works with another host: any path, an opaque model, no key, and an id in the body', async () => {
    const host = await serve(reply({ ...jevReply, id: 'gen-1', provider: 'x', usage: { input_tokens: null } }));
    const response = await jev({ url: `${host.url}/api/alpha/decisions`, model: '~acme/judge' }).decide(request);
    expect(host.requests[0]).toMatchObject({ path: '/api/alpha/decisions', body: { model: '~acme/judge' } });
    expect(host.requests[0].headers.authorization).toBeUndefined();
    expect(response).toMatchObject({ id: 'gen-1', usage: { inputTokens: undefined } });
  });

  test("an undefined apiKey does not send the environment's key to another host", async () => {
    const host = await serve(reply(jevReply));
    vi.stubEnv('TYPESAFE_API_KEY', 'for-typesafe');
    await jev({ baseUrl: host.url, apiKey: undefined }).decide(request);
    expect(host.requests[0].headers.authorization).toBeUndefined();
  });

  test('reads its variables, and takes a custom fetch', async () => {
    const host = await serve(reply(jevReply));
    vi.stubEnv('TYPESAFE_BASE_URL', `${host.url}/v1/`);
    vi.stubEnv('TYPESAFE_API_KEY', ' padded\n');
    const spy = vi.fn(fetch);
    await jev({ fetch: spy }).decide(request);
    expect(spy).toHaveBeenCalledOnce();
    expect(host.requests[0]).toMatchObject({ path: '/v1/systemone', headers: { authorization: 'Bearer padded' } });
  });

  test('has a timeout of its own', async () => {
    const host = await serve(hang);
    expect(await failure(jev({ baseUrl: host.url, timeoutMs: 50 }).decide(request))).toMatchObject({
      code: 'decision_timeout',
      provider: 'jev',
    });
  });

  const typed = (error_type: string, message?: string) => ({ detail: { error_type, message } });
  test.each([
    [400, typed('max_tokens_exceeded'), undefined, 'token limit'],
    [400, typed('api_usage_error', 'No such model'), undefined, 'No such model'],
    [400, { detail: 'Levels are over the cap' }, undefined, 'Levels are over the cap'],
    [400, { error: { message: JSON.stringify(typed('max_tokens_exceeded')) } }, undefined, 'token limit'],
    [400, { error: { message: 'Unknown type', field: 'questions' } }, undefined, 'Unknown type (questions)'],
    [401, typed('authentication_error', 'Bad key'), 'auth', 'Bad key'],
    [402, typed('billing_error', 'Out of credit'), 'quota', 'Out of credit'],
    [403, typed('authentication_error', 'No key'), 'auth', 'No key'],
    [403, '<html>Denied</html>', 'blocked', 'firewall'],
    [404, { error: 'No route' }, undefined, 'No route'],
    [408, '', 'provider_error', 'HTTP 408'],
    [413, '', undefined, 'HTTP 413'],
    [415, '', undefined, 'HTTP 415'],
    [422, { detail: [{ loc: ['body', 'model'], msg: 'Needed', input: request }] }, undefined, 'body.model: Needed'],
    [429, 'Slow down', 'rate_limited', 'Slow down'],
    [501, { error: { message: 'Not a decision model' } }, 'provider_error', 'Not a decision model'],
    [503, typed('model_unavailable', 'Down'), 'provider_error', 'Down'],
    [529, typed('system_overloaded', 'Busy'), 'provider_error', 'Busy'],
  ])('classifies HTTP %i with %j, and does not retry', async (status, body, reason, text) => {
    const host = await serve(reply(body, status));
    const error = await failure(jev({ baseUrl: host.url }).decide(request));
    expect(error).toMatchObject({
      code: reason ? 'decision_unavailable' : 'decision_rejected',
      upstreamStatus: status,
    });
    expect(error.reason).toBe(reason);
    expect(error.message).toContain(text);
    expect(host.requests).toHaveLength(1);
  });

  test.each([
    [{ images: [image] }, 'images'],
    [{ region: 'eu' }, 'region'],
    [{ questions: { q: { type: 'score', levels: ['only'] } } }, '2 to 10 levels'],
    [{ questions: { q: { type: 'score', levels: [...'abcdefghijk'] } } }, '2 to 10 levels'],
    [{ questions: { q: { type: 'odds' } } }, 'needs instructions or criteria'],
  ])('rejects %j before sending', async (fields, text) => {
    const host = await serve(reply(jevReply));
    const error = await failure(jev({ baseUrl: host.url }).decide({ ...request, ...fields }));
    expect([error.code, host.requests.length]).toEqual(['decision_rejected', 0]);
    expect(error.message).toContain(text);
  });
});
