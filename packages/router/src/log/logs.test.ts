import { createRouter } from '@decisions/router';
import { expect, test } from 'vitest';
import {
  custom,
  failure,
  hosts,
  image,
  oddsReply,
  oneQuestion,
  questions,
  request,
  state,
} from '../../../../tooling/kit/fixtures';
import { reply } from '../../../../tooling/kit/test-server';

const providers = [custom('mine', async () => oddsReply())];

test('a row carries the whole call, and no image', async () => {
  const client = createRouter({
    providers: (await hosts({ jev: reply('', 503) })).providers,
    org: 'acme',
    agent: 'support',
  });
  const result = await client.ask(request);
  const answers = structuredClone(result.answers);
  result.answers.team.probabilities.billing = 0;
  expect((await client.logs.list()).rows).toStrictEqual([
    {
      decisionId: result.decisionId,
      at: expect.stringMatching(/^\d{4}-.*Z$/),
      org: 'acme',
      agent: 'support',
      purpose: 'live',
      wording: Object.fromEntries(Object.keys(questions).map((id) => [id, expect.stringMatching(/^[\da-f]{16}$/)])),
      provider: 'openai',
      model: 'gpt-6-luna',
      rule: 'fallback',
      answers,
      inputTokens: 2000,
      costUsd: result.costUsd,
      actions: 0.01,
      cached: false,
      fallback: { from: 'jev', reason: 'provider_error' },
      attempts: result.attempts,
      durationMs: result.durationMs,
      state: { size: JSON.stringify(state).length, keys: ['message'] },
    },
  ]);
  await client.ask({ ...request, images: [image], logState: 'full' });
  expect(JSON.stringify(await client.logs.list())).not.toContain(image.data.slice(0, 20));
});

test.each([
  ['none', 'text', undefined],
  ['summary', 'text', { size: 4 }],
  ['full', { a: 1 }, { size: 7, text: '{"a":1}', truncated: false }],
  ['full', 'x'.repeat(8000), { size: 8000, text: 'x'.repeat(8000), truncated: false }],
  ['full', `${'x'.repeat(7999)}😀`, { size: 8001, text: 'x'.repeat(7999), truncated: true }],
])('logState %s (%#)', async (logState, state, logged) => {
  const client = createRouter({ providers });
  await client.ask({ ...oneQuestion, state, logState });
  expect((await client.logs.list()).rows[0].state).toEqual(logged);
});

test('every kind of failure has one row', async () => {
  const client = createRouter({ providers });
  const invalid = await failure(client.ask({ ...oneQuestion, state: new Map() }));
  await failure(client.ask('text', questions.refund, { nonsense: true }));
  await failure(client.ask({ ...oneQuestion, signal: AbortSignal.abort() }));
  await failure(client.run('absent', 'text'));
  await failure(client.ask(request));
  const { rows } = await client.logs.list({ error: true });
  expect(rows.map(({ error }) => error.code).reverse()).toEqual([
    'decision_invalid',
    'decision_invalid',
    'aborted',
    'decision_not_found',
    'decision_unavailable',
  ]);
  expect(rows.at(-1)).toMatchObject({ decisionId: invalid.decisionId, actions: 0 });
});

test('pages, follows and prunes', async () => {
  const client = createRouter({ providers });
  const ask = async () => (await client.ask(oneQuestion)).decisionId;
  const ids = [await ask(), await ask(), await ask()];
  const first = await client.logs.list({ limit: 2 });
  const second = await client.logs.list({ limit: 2, cursor: first.next });
  expect([...first.rows, ...second.rows].map(({ decisionId }) => decisionId)).toEqual(ids.toReversed());
  expect(second.next).toBeUndefined();

  const followed = [];
  for await (const { decisionId } of client.logs.follow({ limit: 1 })) {
    if (followed.push(decisionId) === 3) break;
    ids.push(await ask());
  }
  expect(followed).toEqual(ids.slice(2));
  expect(await client.for({ agent: 'other' }).logs.prune({ until: new Date(Date.now() + 1000) })).toBe(0);
  expect(await client.logs.prune({ until: new Date(Date.now() + 1000) })).toBe(5);
  await expect(client.logs.prune({})).rejects.toThrow('query.until');
});

test('the keys on the way to a bad value reach the caller, and not the log', async () => {
  const client = createRouter({ providers: (await hosts()).providers, policy: { logState: 'none' } });
  const state = { 'someone@example.com': { age: Number.NaN } };
  await expect(client.ask({ ...request, state })).rejects.toThrow('.age is NaN');
  expect((await client.logs.list()).rows).toMatchObject([
    { error: { message: 'state holds a value that is not JSON.' } },
  ]);
});
