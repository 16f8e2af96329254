import { setTimeout as sleep } from 'node:timers/promises';
import { createDecisions, DecisionError, jev, rank } from '@decisions/sdk';
import { scripted } from '@decisions/sdk/testing';
import { describe, expect, test } from 'vitest';
import { reply, serve } from '../../../tooling/kit/test-server';

const query = 'Which?';
const range = (length: number) => Array.from({ length }, (_, index) => index);
const oddsOf = (index: number) => ((index * 37) % 50) / 50;
/** Each item holds its own odds. */
const itemsOf = (count: number, size = 0) => range(count).map((index) => `${oddsOf(index)}`.padEnd(size));
const clientOf = (...providers) => createDecisions({ providers });
const indexes = (list) => list.map(({ index }) => index);
const causes = ({ unranked }) => unranked.map(({ index, cause }) => [index, cause]);

/** A provider whose odds are the items' times `scale`. `before` can wait, throw, or name the model that answers. */
function judge(id: string, before: (call: number, request) => unknown = () => {}, scale = 1) {
  const inner = scripted(
    ({ state, questions }) =>
      Object.fromEntries(
        Object.keys(questions).map((key) => [
          key,
          state[key] === 'refuse' ? { refused: true } : (Number(state[key]) || 0) * scale,
        ]),
      ),
    { id, price: { actions: 1 } },
  );
  const requests = [];
  const decide = async (request) => {
    const model = await before(requests.push(request), request);
    return { ...(await inner.decide(request)), model: model ?? id };
  };
  return { ...inner, requests, decide };
}

function fail(reason = 'provider_error'): never {
  throw new DecisionError('decision_unavailable', 'It failed.', { reason });
}

function inOrder(items: string[], scale = 1) {
  return items.map((item, index) => ({ index, item, odds: Number(item) * scale })).sort((a, b) => b.odds - a.odds);
}

test.each([
  [0, 10, 0],
  [300, 10, 10],
  [20, 5000, 4],
  [3, 100_000, 3],
])('orders %i items of %i characters in %i calls, with ties in order', async (count, size, calls) => {
  let [running, most] = [0, 0];
  const provider = judge('a', async (call) => {
    most = Math.max(most, ++running);
    await sleep(call % 2 ? 20 : 5);
    running--;
  });
  const items = itemsOf(count, size);
  expect(await rank(clientOf(provider), { query, items })).toEqual({ ranked: inOrder(items), unranked: [] });
  expect([provider.requests.length, most]).toEqual([calls, Math.min(calls, 8)]);
  for (const { state, questions } of provider.requests) {
    expect(Object.keys(state)).toEqual(['query', ...Object.keys(questions)]);
  }
});

test('returns the top items themselves, and passes options on', async () => {
  const client = clientOf(judge('a'));
  const items = [{ toJSON: () => '0.1' }, { toJSON: () => '0.9' }];
  const { ranked } = await rank(client, { query, items, top: 1, name: 'search', subject: 'ann' });
  expect(ranked).toHaveLength(1);
  expect(ranked[0].item).toBe(items[1]);
  expect((await client.logs.list()).rows).toMatchObject([{ decisionName: 'search', subject: 'ann' }]);
});

describe('one item', () => {
  test('that is too long, not JSON or refused is set aside', async () => {
    const unreadable = {
      get text() {
        throw new Error('secret');
      },
    };
    const items = ['0.5', 'refuse', '1'.padEnd(120_000), new Map(), undefined, 1n, unreadable, '0.9'];
    const ranking = await rank(clientOf(judge('a')), { query, items });
    expect(indexes(ranking.ranked)).toEqual([7, 0]);
    expect(causes(ranking)).toEqual([[1, 'refused'], [2, 'too_long'], ...[3, 4, 5, 6].map((at) => [at, 'not_json'])]);
    expect(ranking.unranked[2].item).toBe(items[3]);
  });

  test.each([
    [403, 'blocked'],
    [400, 'rejected'],
    [413, 'rejected'],
  ])('that a host answers with %i is %s', async (status, cause) => {
    const { url } = await serve(reply({}, status));
    const [host, well] = [jev({ baseUrl: url, apiKey: 'key' }), judge('a')];
    const decide = (request, options) =>
      (Object.values(request.state).includes('bad') ? host : well).decide({ ...request, model: undefined }, options);
    const client = clientOf({ ...well, decide });
    const ranking = await rank(client, { query, items: itemsOf(70).with(0, 'bad').with(44, 'bad') });
    expect(causes(ranking)).toEqual([0, 44].map((index) => [index, cause]));
    expect(ranking.ranked).toHaveLength(68);
    expect(causes(await rank(client, { query, items: ['bad'] }))).toEqual([[0, cause]]);
    await expect(rank(client, { query: 'bad', items: itemsOf(4) })).rejects.toMatchObject({ upstreamStatus: status });
  });

  test('that only the fallback takes does not bring its odds in', async () => {
    const first = judge('a', (_, { state }) => void (state.item_65 && fail('blocked')));
    const items = itemsOf(70);
    const ranking = await rank(clientOf(first, judge('b', undefined, 0.5)), { query, items });
    expect(ranking.ranked).toEqual(inOrder(items).filter(({ index }) => index !== 65));
    expect(causes(ranking)).toEqual([[65, 'blocked']]);
  });
});

describe('one model gives all the odds', () => {
  const items = itemsOf(120);

  test.each([
    ['one call falls back', (call) => void (call === 2 && fail()), {}, 1],
    ['a hedge wins', (call) => (call === 2 ? sleep(500) : undefined), { hedgeAfterMs: 100 }, 1],
    ['the first provider goes down', (call) => void (call > 3 && fail()), { model: 'only-for-a' }, 0.5],
  ])('when %s', async (_, before, options, scale) => {
    const second = judge('b', undefined, 0.5);
    const ranking = await rank(clientOf(judge('a', before), second), { query, items, ...options });
    expect(ranking).toEqual({ ranked: inOrder(items, scale), unranked: [] });
    expect(second.requests.length).toBeGreaterThan(0);
    expect(second.requests.map(({ model }) => model)).not.toContain('only-for-a');
  });

  test('when the cache holds an older model’s', async () => {
    let current = judge('a', () => 'old', 0.5);
    const client = clientOf({ ...current, decide: (request) => current.decide(request) });
    const cache = { ttlSeconds: 60 };
    await rank(client, { query, items: items.slice(0, 90), cache });
    current = judge('a', () => 'new');
    expect((await rank(client, { query, items, cache })).ranked).toEqual(inOrder(items));
  });

  test('or it is an error', async () => {
    await expect(rank(clientOf(judge('a', (call) => `v${call}`)), { query, items })).rejects.toThrow(
      'different models',
    );
  });
});

describe('no ranking comes back short', () => {
  const items = itemsOf(600);

  test.each(['provider_error', 'auth', 'quota', 'blocked'])('if calls start to fail with %s', async (reason) => {
    const client = clientOf(judge('a', (call) => void (call > 1 && fail(reason))));
    await expect(rank(client, { query, items: itemsOf(40) })).rejects.toMatchObject({ reason });
  });

  test('if a host blocks everything, which is found without trying every item', async () => {
    const provider = judge('a', () => fail('blocked'));
    await expect(rank(clientOf(provider), { query, items })).rejects.toMatchObject({ reason: 'blocked' });
    expect(provider.requests.length).toBeLessThan(80);
  });

  test('if credits run out', async () => {
    const client = clientOf(judge('a'));
    await client.credits.add(2);
    await expect(rank(client, { query, items })).rejects.toMatchObject({ code: 'decision_insufficient_credits' });
  });

  test('if the caller aborts', async () => {
    const controller = new AbortController();
    const provider = judge('a', () => controller.abort('enough'));
    await expect(rank(clientOf(provider), { query, items, signal: controller.signal })).rejects.toBe('enough');
    expect(provider.requests.length).toBeLessThanOrEqual(8);
  });

  test('if the whole takes longer than the deadline', async () => {
    const client = clientOf(judge('a', () => sleep(60)));
    await expect(rank(client, { query, items, deadlineMs: 100 })).rejects.toMatchObject({ code: 'decision_timeout' });
  });

  test('if the provider gives no odds', async () => {
    const provider = {
      ...judge('a'),
      abilities: { questions: ['odds'], booleanAnswers: true },
      decide: async () => ({ answers: { item_0: { value: { type: 'boolean', value: true } } } }),
    };
    await expect(rank(clientOf(provider), { query, items: ['x'] })).rejects.toThrow('needs odds');
  });
});

test.each([
  [{ query: ' ' }, 'options.query'],
  [{ query: undefined }, 'options.query'],
  [{ query: 'q'.repeat(120_000) }, 'at most 120,000'],
  [{ items: 'text' }, 'options.items'],
  [{ top: -1 }, 'options.top'],
  [{ topp: 1 }, 'topp'],
  [{ provider: 'nobody' }, 'provider'],
])('wrong options are an error, and no item’s fault: %#', async (options, message) => {
  await expect(rank(clientOf(judge('a')), { query, items: ['0.5'], ...options })).rejects.toThrow(message);
});

describe('a weak provider, which reads the state as one text', () => {
  const items = ['Parcels leave soon.', 'We pay a refund.', 42, 'Sign in again.'];
  const reader = scripted(
    ({ state, questions }) =>
      Object.fromEntries(
        Object.entries(questions).map(([id, question]) => [
          id,
          [state, question].every((part) => JSON.stringify(part).includes('refund')) ? 0.9 : 0.1,
        ]),
      ),
    { id: 'weak' },
  );
  const weak = { ...reader, abilities: { ...reader.abilities, weakAnswers: true } };
  const short = {
    ...weak,
    async decide(request) {
      if (Object.keys(request.questions).length > 1) throw new DecisionError('decision_rejected', 'It is too long.');
      return weak.decide(request);
    },
  };

  test.each([
    ['a fallback that cannot read a group', [judge('a', () => fail()), short], { fallback: 'weak' }],
    ['the first choice', [weak], {}],
    ['the fallback', [judge('a', () => fail()), weak], { fallback: 'weak' }],
  ])('is asked about each item alone as %s', async (_, providers, options) => {
    const { ranked } = await rank(clientOf(...providers), { query: { wants: 'refund' }, items, ...options });
    expect(ranked.map(({ index, odds }) => [index, odds])).toEqual([[1, 0.9], ...[0, 2, 3].map((at) => [at, 0.1])]);
  });
});
