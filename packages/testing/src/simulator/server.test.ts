import { gzipSync } from 'node:zlib';
import { createDecisions, jev, openai } from '@decisions/sdk';
import { startSimulator } from '@decisions/testing';
import { describe, expect, onTestFinished, test } from 'vitest';
import { failure, request } from '../../../../tooling/kit/fixtures';
import { hasReferenceData, readReferenceLines } from '../../../../tooling/kit/reference-data';

async function start(options?) {
  const simulator = await startSimulator(options);
  onTestFinished(simulator.close);
  const urls = { jev: `${simulator.jev.baseUrl}/v1/systemone`, openai: `${simulator.openai.baseUrl}/decisions` };
  const post = async (service, body, headers = {}) => {
    const sent = typeof body === 'string' || body instanceof Buffer ? body : JSON.stringify(body);
    const reply = await fetch(urls[service], { method: 'POST', body: sent, headers });
    return { status: reply.status, body: await reply.json() };
  };
  const providers = [
    jev({ baseUrl: simulator.jev.baseUrl }),
    openai({ baseUrl: simulator.openai.baseUrl, apiKey: 'any' }),
  ];
  return { simulator, post, client: createDecisions({ providers }) };
}

const jevBody = { model: 'jev-latest', state: 'text', questions: { q: { type: 'noul', instructions: 'So?' } } };
const openaiBody = { model: 'gpt-6-luna', input: 'text', questions: [{ type: 'predicate', instructions: 'So?' }] };

describe.skipIf(!hasReferenceData)('with the recorded requests', () => {
  test.each(['jev', 'openai'])('it accepts all the JSON requests that %s accepted', async (service) => {
    const { post } = await start();
    const accepted = readReferenceLines(`recordings/${service}.jsonl`).filter(
      ({ status, request }) => status === 200 && !request.assets,
    );
    expect(accepted.length).toBeGreaterThan(10);
    for (const { id, request, response } of accepted) {
      const { status, body } = await post(service, request);
      expect([id, status, Object.keys(body.answers ?? {}).sort()]).toEqual([
        id,
        200,
        Object.keys(response.answers).sort(),
      ]);
      expect(body.model).toMatch(/-simulated$/);
    }
  });

  test('it rejects what OpenAI rejected for its form, with the same code and field', async () => {
    const { post } = await start();
    const rejected = readReferenceLines('recordings/openai.jsonl').filter(
      ({ status, response }) => [400, 404].includes(status) && !response.error.message.includes('download'),
    );
    expect(rejected.length).toBeGreaterThan(5);
    for (const { request, status, response } of rejected) {
      const { code, param } = response.error;
      expect(await post('openai', request)).toMatchObject({ status, body: { error: { code, param } } });
    }
  });
});

test.each([
  ['jev', 'an unknown field', { ...jevBody, temperature: 0 }, 400],
  ['jev', 'an unknown model', { ...jevBody, model: 'jev-0' }, 400],
  ['jev', 'no state', { ...jevBody, state: undefined }, 422],
  ['jev', 'no questions', { ...jevBody, questions: {} }, 422],
  ['jev', '11 levels', { ...jevBody, questions: { q: { type: 'score', criteria: [...'abcdefghijk'] } } }, 400],
  ['jev', 'a lone surrogate', { ...jevBody, state: '\ud800' }, 400],
  ['jev', 'too many tokens', { ...jevBody, state: 'word '.repeat(40_000) }, 400],
  ['jev', 'broken JSON', '{"model":', 400],
  ['openai', 'an object as input', { ...openaiBody, input: { a: 1 } }, 400],
  [
    'openai',
    'one choice',
    { ...openaiBody, questions: [{ type: 'choice', instructions: 'a', choices: [{ value: 'a' }] }] },
    400,
  ],
])('%s rejects %s', async (service, _, body, status) => {
  expect((await (await start()).post(service, body)).status).toBe(status);
});

test('it checks a key if it has one, and reads gzip', async () => {
  const { post } = await start({ apiKey: 'right' });
  expect((await post('jev', jevBody)).status).toBe(403);
  expect((await post('openai', openaiBody, { authorization: 'Bearer wrong' })).status).toBe(401);
  const headers = { authorization: 'Bearer right', 'content-encoding': 'gzip' };
  expect((await post('jev', gzipSync(JSON.stringify(jevBody)), headers)).status).toBe(200);
});

describe.each(['jev', 'openai'])('faults of %s', (provider) => {
  test.each([
    ['outage', 'provider_error'],
    ['rate_limit', 'rate_limited'],
    ['quota', 'quota'],
    ['wrong_key', 'auth'],
    ['firewall', 'blocked'],
    ['hang', 'timeout'],
    ['reset', 'network'],
    ['malformed', 'malformed_reply'],
  ])('%s is seen as %s, and passes', async (fault, reason) => {
    const { simulator, client } = await start();
    simulator[provider].fail(fault, fault === 'hang' ? undefined : 1);
    const timeoutMs = fault === 'hang' ? 100 : 15_000;
    expect((await failure(client.ask({ ...request, provider, timeoutMs }))).reason).toBe(reason);
    if (fault === 'hang') simulator[provider].recover();
    expect((await client.ask({ ...request, provider })).provider).toBe(provider);
  });
});

test('only OpenAI can be made to refuse', async () => {
  const { simulator, client } = await start();
  simulator.openai.fail('refusal');
  expect((await client.ask({ ...request, provider: 'openai' })).answers.team).toEqual({ type: 'refused' });
  expect(() => simulator.jev.fail('refusal')).toThrow('fault must be "outage" or');
});
