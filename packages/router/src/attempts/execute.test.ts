import { DecisionError } from '@decisions/protocol';
import { createRouter } from '@decisions/router';
import { expect, test } from 'vitest';
import {
  actor,
  answers,
  cast,
  collect,
  delay,
  fails,
  hangs,
  outcomeOf,
  rejects,
  story,
  throws,
  useFakeClock,
} from '../../../../tooling/kit/fake-clock';
import { failure, oddsReply, oneQuestion } from '../../../../tooling/kit/fixtures';

useFakeClock();

const lastRow = async (client) => (await client.logs.list({ limit: 1 })).rows[0];

test('a result and its row tell each attempt, in order', async () => {
  const { client, ask } = cast({
    a: fails('rate_limited', { afterMs: 40, requestId: 'req_a' }),
    b: () => delay(300).then(() => ({ ...oddsReply(), id: 'req_b', model: 'b-1' })),
  });
  const result = await ask();
  expect(result.attempts).toStrictEqual([
    {
      provider: 'a',
      outcome: 'failed',
      durationMs: 40,
      model: 'a-1',
      reason: 'rate_limited',
      message: 'It failed (rate_limited).',
      requestId: 'req_a',
    },
    { provider: 'b', outcome: 'answered', durationMs: 300, model: 'b-1', requestId: 'req_b' },
  ]);
  expect(result.durationMs).toBe(340);
  expect((await lastRow(client)).attempts).toStrictEqual(result.attempts);
});

test('an error and its row tell them too', async () => {
  const { client, ask } = cast({ a: hangs, b: fails('network', { afterMs: 20 }) });
  const error = await ask({ timeoutMs: 500 });
  expect(error.attempts).toMatchObject([
    { provider: 'a', outcome: 'failed', reason: 'timeout', durationMs: 500 },
    { provider: 'b', outcome: 'failed', reason: 'network', durationMs: 20 },
  ]);
  expect((await lastRow(client)).attempts).toStrictEqual(error.attempts);
});

test('a rejection is a failed attempt with no reason to fall back on', async () => {
  const error = await cast({ a: rejects(), b: answers() }).ask();
  expect(error.attempts).toMatchObject([{ provider: 'a', outcome: 'failed', message: 'The input is too long.' }]);
  expect([error.code, error.attempts[0].reason]).toEqual(['decision_rejected', undefined]);
});

test('the row of an aborted call tells what was under way', async () => {
  const { client, ask } = cast({ a: fails(), b: hangs });
  const controller = new AbortController();
  setTimeout(() => controller.abort('enough'), 70);
  expect(await ask({ signal: controller.signal })).toBe('enough');
  const row = await lastRow(client);
  expect(story(row)).toEqual(['a failed provider_error', 'b cancelled']);
  expect(row).toMatchObject({ error: { code: 'aborted' }, actions: 0, attempts: [{}, { durationMs: 70 }] });
});

test.each([
  ['a cache hit', { cache: { ttlSeconds: 60 } }],
  ['an invalid call', { state: new Map() }],
  ['a call that no provider fits', { region: 'eu' }],
  ['a call with no credit', {}, 0.001],
])('%s has none', async (_, options, credits = 1) => {
  const { client, ask } = cast({ a: answers() });
  await client.credits.add(credits);
  await ask({ cache: { ttlSeconds: 60 } });
  expect((await ask(options)).attempts).toEqual([]);
  expect((await lastRow(client)).attempts).toEqual([]);
});

test("changing a result's attempts does not change its row", async () => {
  const { client, ask } = cast({ a: answers() });
  Reflect.set((await ask()).attempts[0], 'provider', 'changed');
  expect(story(await lastRow(client))).toEqual(['a answered']);
});

test("a provider's own error brings no state into them", async () => {
  const { client, ask } = cast({ a: ({ state }) => Promise.reject(new Error(`Cannot post ${state}`)), b: answers() });
  const result = await ask({ state: 'a private diagnosis' });
  expect(result.attempts[0].message).toContain('Cannot post');
  expect(JSON.stringify([result, await lastRow(client)])).not.toContain('diagnosis');
});

test('a provider that wraps another client is one attempt of the outer call', async () => {
  const inner = createRouter({ providers: [actor('inner', fails()).provider] });
  const innerError = await failure(inner.ask(oneQuestion));
  const error = await cast({ a: throws(innerError) }).ask();
  expect(story(error)).toEqual(['a failed provider_error']);
  expect(error.decisionId).not.toBe(innerError.decisionId);
});

const outOfCredits = throws(new DecisionError('decision_insufficient_credits', 'The reseller has no credit.'));

test("a provider's own lack of credit is its quota: the call falls back", async () => {
  expect(await cast({ a: outOfCredits, b: answers() }).ask()).toMatchObject({
    provider: 'b',
    fallback: { from: 'a', reason: 'quota' },
  });
});

test("a fallback's own lack of credit hides neither cause, and does not end a batch", async () => {
  const { client, ask } = cast({ a: [fails(), fails(), answers()], b: outOfCredits });
  const error = await ask();
  expect(error).toMatchObject({ code: 'decision_unavailable', message: expect.stringMatching(/It failed.*reseller/) });
  expect(story(error)).toEqual(['a failed provider_error', 'b failed quota']);

  const items = client.batch({ name: 'spam', questions: oneQuestion.questions }, ['1', '2'], { concurrency: 1 });
  expect(await outcomeOf(collect(items))).toMatchObject([
    { error: { code: 'decision_unavailable' } },
    { result: { provider: 'a' } },
  ]);
});

test("a client inside another's provider ends its call with the outer one, though its own provider never does", async () => {
  const inner = cast({ deaf: hangs }).client;
  await cast({ outer: (_, signal) => inner.ask({ ...oneQuestion, signal }) }).ask();
  await outcomeOf(inner.close());
  expect((await inner.logs.list()).rows).toMatchObject([{ error: { code: 'aborted' } }]);
});
