import { readFileSync } from 'node:fs';
import { openai } from '@decisions/openai';
import Ajv from 'ajv';
import { describe, expect, test, vi } from 'vitest';
import { failure, image, openaiReply, request } from '../../../tooling/kit/fixtures';
import {
  hasReferenceData,
  NO_REFERENCE_DATA,
  readReferenceLines,
  referencePath,
} from '../../../tooling/kit/reference-data';
import { hang, reply, serve } from '../../../tooling/kit/test-server';

const rich = {
  state: { note: 'é "quoted" 😀' },
  images: [image, image],
  questions: {
    refund: { type: 'odds', instructions: 'Refund?', criteria: { yes: 'Money back', no: 'Other' } },
    team: { type: 'choice', instructions: { ask: 'Who?' }, options: { billing: null, tech: ['bugs'], sales: 'Plans' } },
    mood: {
      type: 'score',
      instructions: 'Mood?',
      levels: ['calm', { label: 'annoyed', description: 'Curt' }, 'angry'],
    },
  },
} as const;

describe('against the reference data', () => {
  function requestValidator() {
    const schema = JSON.parse(readFileSync(referencePath('wire/openai.schema.json'), 'utf8'));
    return new Ajv({ strict: false }).compile({ ...schema, $ref: schema['x-request'] });
  }

  function toQuestion({ type, instructions, choices, levels }) {
    if (type === 'predicate') return { type: 'odds', instructions };
    if (type === 'score') return { type, instructions, levels };
    const options = Object.fromEntries(choices.map(({ value, description }) => [value, description ?? null]));
    return { type, instructions, options };
  }

  function toAnswer({ type, probability, choice, score, probabilities = [], confidence }) {
    const value = {
      refusal: { type: 'refused' },
      predicate: { type: 'odds', odds: probability },
      choice: {
        type,
        choice,
        probabilities: Object.fromEntries(probabilities.map((each) => [each.value, each.probability])),
      },
      score: { type, score, probabilities: probabilities.map((each) => each.probability) },
    }[type];
    return { value, providerConfidence: confidence };
  }

  test('every recorded exchange decodes to the recorded values, from a request that fits the schema', async ({
    skip,
  }) => {
    skip(!hasReferenceData, NO_REFERENCE_DATA);
    const host = await serve(hang);
    const provider = openai({ baseUrl: host.url, apiKey: 'key' });
    const isValid = requestValidator();
    // The protocol's labels are strings, so it cannot express a choice between booleans.
    const rows = readReferenceLines('recordings/openai.jsonl').filter(
      (row) => !JSON.stringify(row.request).includes('"value":true'),
    );

    for (const { request: sent, status, headers, response } of rows) {
      const id = headers?.['x-request-id'];
      host.handler = reply(response, status, id ? { 'x-request-id': id } : {});
      if (status !== 200) {
        const error = await failure(provider.decide(request));
        expect(error).toMatchObject({
          code: status === 403 ? 'decision_unavailable' : 'decision_rejected',
          upstreamStatus: status,
        });
        expect(error.message).toContain(response.error.message.slice(0, 20));
        continue;
      }
      const ids = sent.questions.map(({ name }, at) => name ?? `unnamed${at}`);
      const byId = (members) => Object.fromEntries(members.map((member, at) => [ids[at], member]));
      expect(
        await provider.decide({ state: sent.input, questions: byId(sent.questions.map(toQuestion)) }),
      ).toMatchObject({
        id,
        model: response.model,
        answers: JSON.parse(JSON.stringify(byId(response.answers.map(toAnswer)))),
        usage: { inputTokens: response.usage.input_tokens, cacheReadTokens: 0, outputTokens: 0 },
      });
      expect(isValid(host.requests.at(-1).body), JSON.stringify(isValid.errors)).toBe(true);
    }
    expect(rows.length).toBeGreaterThan(20);
  });

  test('a request with images, criteria and no prompt cache fits the schema', async ({ skip }) => {
    skip(!hasReferenceData, NO_REFERENCE_DATA);
    const host = await serve(reply(openaiReply));
    await openai({ baseUrl: host.url, apiKey: 'key', promptCache: false }).decide(rich);
    const isValid = requestValidator();
    expect(isValid(host.requests[0].body)).toBe(true);
    expect(isValid({ ...host.requests[0].body, temperature: 0 })).toBe(false);
  });
});

describe('synthetic exchanges', () => {
  test.each([undefined, fetch])('sends images, criteria and structure, and splits usage (fetch: %s)', async (fetch) => {
    const host = await serve(reply(openaiReply, 200, { 'x-request-id': 'req_1' }));
    const provider = openai({
      baseUrl: `${host.url}/v1`,
      apiKey: 'key',
      organization: 'o',
      project: 'p',
      promptCache: false,
      fetch,
    });
    const response = await provider.decide(rich);

    const picture = { type: 'input_image', image_url: `data:image/png;base64,${image.data}` };
    expect(host.requests[0]).toMatchObject({
      path: '/v1/decisions',
      headers: { authorization: 'Bearer key', 'openai-organization': 'o', 'openai-project': 'p' },
    });
    expect(host.requests[0].body).toEqual({
      model: 'gpt-6-luna',
      prompt_cache_options: { mode: 'explicit' },
      input: [{ role: 'user', content: [{ type: 'input_text', text: JSON.stringify(rich.state) }, picture, picture] }],
      questions: [
        {
          type: 'predicate',
          name: 'refund',
          instructions: 'Refund?\n\nCounts as yes: Money back\n\nCounts as no: Other',
        },
        {
          type: 'choice',
          name: 'team',
          instructions: '{"ask":"Who?"}',
          choices: [
            { value: 'billing' },
            { value: 'tech', description: '["bugs"]' },
            { value: 'sales', description: 'Plans' },
          ],
        },
        {
          type: 'score',
          name: 'mood',
          instructions: 'Mood?',
          levels: [{ label: 'calm' }, { label: 'annoyed', description: 'Curt' }, { label: 'angry' }],
        },
      ],
    });
    expect(response).toMatchObject({
      id: 'req_1',
      usage: { inputTokens: 600, cacheReadTokens: 1000, cacheWriteTokens: 400 },
    });
  });

  test('an EU call uses the EU base and key, and never guesses one', async () => {
    const [main, eu] = [await serve(reply(openaiReply)), await serve(reply(openaiReply))];
    vi.stubEnv('OPENAI_API_KEY', 'main-key');
    vi.stubEnv('OPENAI_BASE_URL', main.url);
    const error = await failure(openai().decide({ ...request, region: 'eu' }));
    expect(error).toMatchObject({ code: 'decision_disabled', message: expect.stringContaining('OPENAI_EU_BASE_URL') });

    vi.stubEnv('OPENAI_EU_BASE_URL', eu.url);
    await openai().decide({ ...request, region: 'eu' });
    vi.stubEnv('OPENAI_EU_API_KEY', 'eu-key');
    await openai().decide({ ...request, region: 'eu' });
    expect(eu.requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer main-key', 'Bearer eu-key']);
    expect(main.requests).toEqual([]);
  });

  test("a given apiKey, even an undefined one, keeps the environment's accounts from paying", async () => {
    const host = await serve(reply(openaiReply));
    vi.stubEnv('OPENAI_API_KEY', 'main-key');
    vi.stubEnv('OPENAI_EU_API_KEY', 'eu-key');
    const bases = { baseUrl: host.url, euBaseUrl: host.url };
    for (const region of [undefined, 'eu']) {
      await openai({ ...bases, apiKey: 'tenant' }).decide({ ...request, region });
      await expect(openai({ ...bases, apiKey: undefined }).decide({ ...request, region })).rejects.toThrow(
        'apiKey is empty',
      );
    }
    expect(host.requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer tenant', 'Bearer tenant']);
  });

  test('by default it addresses the global host, or the EU one', async () => {
    const stub = vi.fn(async (_url: string) => Response.json(openaiReply));
    const provider = openai({ apiKey: 'key', fetch: stub });
    await provider.decide(request);
    await provider.decide({ ...request, region: 'eu' });
    expect(stub.mock.calls.map(([url]) => url)).toEqual([
      'https://api.openai.com/v1/decisions',
      'https://eu.api.openai.com/v1/decisions',
    ]);
  });

  const error = (message: string, fields = {}) => ({
    error: { message, type: 'invalid_request_error', code: null, ...fields },
  });
  test.each([
    [400, error('Over the token limit'), undefined, 'Over the token limit'],
    [400, error('Fetch took too long', { code: 'invalid_value', param: 'input[0]' }), undefined, 'too long (input[0])'],
    [401, error('Use the other regional host'), 'auth', 'regional host'],
    [403, error('Not enabled'), 'auth', 'Not enabled'],
    [404, error('No such model', { code: 'model_not_found' }), undefined, 'No such model'],
    [429, error('Too fast', { type: 'requests', code: 'rate_limit_exceeded' }), 'rate_limited', 'Too fast'],
    [429, error('No credit', { type: 'insufficient_quota', code: 'credit_balance_exhausted' }), 'quota', 'No credit'],
    [503, error('Busy', { code: 'server_is_overloaded' }), 'provider_error', 'Busy'],
    [504, '<html>Gateway</html>', 'provider_error', 'HTTP 504'],
  ])('classifies HTTP %i with %j, and does not retry', async (status, body, reason, text) => {
    const host = await serve(reply(body, status, { 'retry-after': '1.5' }));
    const failed = await failure(openai({ baseUrl: host.url, apiKey: 'key' }).decide(request));
    expect(failed).toMatchObject({
      code: reason ? 'decision_unavailable' : 'decision_rejected',
      upstreamStatus: status,
      retryAfterMs: 1500,
    });
    expect(failed.reason).toBe(reason);
    expect(failed.message).toContain(text);
    expect(host.requests).toHaveLength(1);
  });

  test('a refusal that a gateway relays as 502 is a refusal, unless other answers were lost with it', async () => {
    const host = await serve(
      reply({ error: { message: 'Upstream refused to answer question "refund"', code: 502 } }, 502),
    );
    const provider = openai({ baseUrl: host.url, apiKey: 'key' });
    const alone = await provider.decide({ state: 'x', questions: { refund: request.questions.refund } });
    expect(alone.answers).toEqual({ refund: { value: { type: 'refused' } } });
    expect(await failure(provider.decide(request))).toMatchObject({ reason: 'blocked' });
  });

  test.each([
    [{ type: 'odds', instructions: ' ' }, 'needs instructions'],
    [{ type: 'choice', instructions: 'Which?', options: { only: null } }, 'at least 2 options'],
  ])('rejects %j before sending', async (question, text) => {
    const host = await serve(hang);
    const call = openai({ baseUrl: host.url, apiKey: 'key' }).decide({ state: 'x', questions: { question } });
    await expect(call).rejects.toThrow(text);
    expect(host.requests).toEqual([]);
  });
});
