import { createRouter, memoryStore } from '@decisions/router';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { actor, answers, collect, delay, fails, outcomeOf, useFakeClock } from '../../../../tooling/kit/fake-clock';
import { oddsReply, oneQuestion } from '../../../../tooling/kit/fixtures';

useFakeClock();
beforeEach(() => void vi.setSystemTime('2026-03-30T12:00:00Z'));

const flat = { actions: 0.002, costUsd: () => 0.01 };
const byTokens = { actions: 0.002, costUsd: ({ inputTokens }) => inputTokens && inputTokens * 1e-8 };
const reports = (usage) => () => delay(50).then(() => ({ ...oddsReply(), usage }));
const spam = { name: 'spam', questions: oneQuestion.questions };

function setUp({ step = answers(50), price = flat, others = [], ...options } = {}) {
  const store = options.store ?? memoryStore();
  const { provider, requests } = actor('a', step, { price });
  const start = (more) =>
    createRouter({
      providers: [provider, ...others],
      policy: { usdPerDay: 0.2 },
      onError() {},
      ...options,
      store,
      ...more,
    });
  return { client: start(), start, requests };
}

async function answered(client, count: number) {
  const calls = Array.from({ length: count }, () => client.ask(oneQuestion));
  return (await outcomeOf(Promise.allSettled(calls))).filter(({ status }) => status === 'fulfilled').length;
}

describe('a cap of 20 cents', () => {
  test.each([
    ['a flat price', {}],
    ['far more tokens than the size suggests', { price: byTokens, step: reports({ inputTokens: 1e6 }) }],
    ['what the host reports', { price: byTokens, step: reports({ inputTokens: 1, costUsd: 0.01 }) }],
  ])('buys 20 of 300 calls at once that cost a cent by %s', async (_, options) => {
    const { client, requests } = setUp(options);
    expect([await answered(client, 300), requests.length]).toEqual([20, 20]);
    expect((await client.credits.spent()).day).toEqual({ usd: 0.2, capUsd: 0.2, resetsAt: '2026-03-31T00:00:00.000Z' });
  });

  describe('whose host charges more than the price says', () => {
    const dear = reports({ inputTokens: 1, costUsd: 0.01 });
    const cached = { ...oneQuestion, cache: { ttlSeconds: 60 } };

    test.each([
      ['refusals', (client) => client.for({ org: 'spent', policy: { usdPerDay: 0 } }).ask(oneQuestion)],
      ['cache hits', (client) => client.for({ org: 'warm' }).ask(cached)],
    ])("buys 20 when a client's first calls were %s", async (_, ask) => {
      const { client, start } = setUp({ price: byTokens, step: dear });
      await outcomeOf(start({ org: 'warm' }).ask(cached));
      const first = Promise.allSettled(Array.from({ length: 5 }, () => ask(client)));
      expect(await answered(client, 300)).toBe(20);
      await outcomeOf(first);
    });

    test('serves cache hits together, and learns the cost from the first', async () => {
      const inner = memoryStore();
      const reads = { now: 0, most: 0 };
      const get = async (key) => {
        reads.most = Math.max(reads.most, ++reads.now);
        await delay(5);
        reads.now--;
        return inner.cache.get(key);
      };
      const { client, start } = setUp({ price: byTokens, step: dear, cache: { ...inner.cache, get } });
      const askEach = (each) => outcomeOf(Promise.all([...'abcde'].map((state) => each.ask({ ...cached, state }))));
      await askEach(start());
      reads.most = 0;
      await askEach(client);
      expect([reads.most, await answered(client, 300)]).toEqual([4, 15]);
    });

    test("buys 20 after a client's first calls failed", async () => {
      const { client } = setUp({ price: byTokens, step: [fails(), fails(), fails(), fails(), dear] });
      expect([await answered(client, 4), await answered(client, 300)]).toEqual([0, 20]);
    });

    test('does not keep calls in single file through an outage', async () => {
      const { client } = setUp({
        price: byTokens,
        step: fails(),
        others: [actor('b', answers(50), { price: flat }).provider],
      });
      const startedMs = Date.now();
      expect(await answered(client, 20)).toBe(20);
      expect(Date.now() - startedMs).toBeLessThan(10 * 50);
    });

    test('refuses calls together once it is spent', async () => {
      const inner = memoryStore();
      const hold = vi.fn((input) => inner.hold(input));
      const { client } = setUp({ price: byTokens, store: { ...inner, hold }, policy: { usdPerDay: 0 } });
      expect(await answered(client, 300)).toBe(0);
      expect(hold.mock.calls.length).toBeLessThan(10);
    });
  });

  test('counts replies that were billed and then rejected', async () => {
    const billed = setUp({
      price: byTokens,
      step: () => delay(50).then(() => ({ answers: {}, usage: { costUsd: 0.01 } })),
    });
    expect([await answered(billed.client, 300), billed.requests.length]).toEqual([0, 20]);
  });

  test('is not lifted by a prune, an erasure, a restart, another agent or a looser for()', async () => {
    const { client, start } = setUp();
    await answered(start({ policy: undefined, agent: 'uncapped' }), 15);
    expect(await answered(client, 10)).toBe(5);
    await client.logs.erase({ everything: true });
    await client.logs.prune({ until: new Date(Date.now() + 1), allAgents: true });
    for (const each of [client, start(), client.for({ agent: 'other' }), client.for({ policy: { usdPerDay: 9 } })]) {
      expect(await outcomeOf(each.ask(oneQuestion))).toMatchObject({
        code: 'decision_insufficient_credits',
        message: 'The org has spent its usdPerDay cap of $0.2. It resets at 2026-03-31T00:00:00.000Z.',
      });
    }
    expect(await answered(client.for({ org: 'other' }), 1)).toBe(1);
  });

  test('resets at midnight, within a cap for the month', async () => {
    const { client } = setUp({ policy: { usdPerDay: 0.2, usdPerMonth: 0.3 } });
    const counts = [];
    for (const day of ['03-30', '03-31', '04-01']) {
      vi.setSystemTime(`2026-${day}T00:00:00Z`);
      counts.push(await answered(client, 50));
    }
    expect(counts).toEqual([20, 10, 20]);
  });

  test('is shared by a fleet, and with credits the nearer limit holds', async () => {
    const store = memoryStore();
    const fleet = [1, 2, 3].map(() => setUp({ store: { ...store } }).client);
    await fleet[0].for({ org: 'poor' }).credits.add(0.01);
    await fleet[0].for({ org: 'rich' }).credits.add(1);
    for (const [org, expected] of Object.entries({ poor: 5, rich: 20 })) {
      const calls = fleet.flatMap((client) => Array.from({ length: 50 }, () => client.for({ org }).ask(oneQuestion)));
      expect((await outcomeOf(Promise.allSettled(calls))).filter(({ value }) => value)).toHaveLength(expected);
    }
  });

  test('with the store down, goes by the last total and what was spent since, and refuses with none', async () => {
    const inner = memoryStore();
    const down = new Set();
    const failing = (method) => (input) =>
      down.has(method) ? Promise.reject(new Error('Down')) : inner[method](input);
    const { client } = setUp({ store: { ...inner, hold: failing('hold'), record: failing('record') } });
    await answered(client, 5);
    down.add('hold');
    expect(await answered(client, 5)).toBe(5);
    down.add('record');
    expect(await answered(client, 50)).toBe(10);
    expect(await outcomeOf(client.for({ org: 'unseen' }).ask(oneQuestion))).toMatchObject({
      code: 'decision_unavailable',
    });
    down.clear();
    await outcomeOf(client.close());
    expect([await answered(client, 1), (await client.credits.spent()).month.usd]).toEqual([0, 0.2]);
  });

  test('counts shadows, and not failures or cache hits', async () => {
    const { client } = setUp({ step: [fails(), answers(50)], defaults: { cache: { ttlSeconds: 60 } } });
    for (const description of ['one', 'two']) await client.definitions.push({ ...spam, description });
    await client.definitions.publish('spam', 1);
    await client.definitions.shadow('spam', 2, { share: 1 });
    for (let count = 0; count < 30; count++) {
      await outcomeOf(client.run('spam', 'text'));
      await outcomeOf(client.close());
    }
    const costs = await Promise.all(['live', 'shadow'].map((purpose) => client.logs.usage({ purpose, error: false })));
    expect(costs.map(([{ costUsd }]) => costUsd)).toEqual([0.01, 0.19]);
  });

  test('counts a cost that is not known at the dearest price, which usage does not show as a cost', async () => {
    const costUsd = (_, { model }) => ({ 'a-1': 0.01 })[model];
    const { client } = setUp({ price: { actions: 0, costUsd }, step: async () => ({ ...oddsReply(), model: 'a-9' }) });
    expect(await answered(client, 50)).toBe(20);
    expect((await client.logs.usage()).find(({ provider }) => provider).costUsd).toBeUndefined();
  });

  test('refuses a provider with no price, never falls back to one, and lets a free one through when spent', async () => {
    const unpriced = actor('b', answers());
    const free = actor('free', answers(), { price: { actions: 0, costUsd: () => 0 } });
    const { client } = setUp({ step: fails(), others: [unpriced.provider, free.provider] });
    expect(await outcomeOf(client.ask({ ...oneQuestion, provider: 'b' }))).toMatchObject({
      code: 'decision_rejected',
      message: expect.stringContaining('prices: { b: { costUsd } }'),
    });
    expect([(await outcomeOf(client.ask(oneQuestion))).provider, unpriced.requests]).toEqual(['free', []]);
    const spent = client.for({ policy: { usdPerDay: 0 } });
    expect((await outcomeOf(spent.ask({ ...oneQuestion, provider: 'free' }))).provider).toBe('free');
  });
});

test.each([
  [1, {}],
  [50, {}],
  [50, { price: byTokens, step: reports({ inputTokens: 1e6 }) }],
])(
  "a batch's budget in dollars is spent and not exceeded, at a concurrency of %i (%#)",
  async (concurrency, options) => {
    const { client, requests } = setUp({ ...options, policy: undefined });
    const drain = async () => {
      for await (const _ of client.batch(spam, Array(100).fill('text'), { budgetUsd: 0.075, concurrency }));
    };
    expect((await outcomeOf(drain())).message).toBe('The budget of $0.075 has $0.005 left, and a call may cost $0.01.');
    expect(requests).toHaveLength(7);
  },
);

test("one tenant's large call does not raise what another's small ones hold", async () => {
  const { client } = setUp({ price: byTokens, step: [reports({ inputTokens: 40_000 }), reports({ inputTokens: 10 })] });
  await outcomeOf(client.for({ org: 'large' }).ask({ ...oneQuestion, state: 'x'.repeat(100_000) }));
  const items = await outcomeOf(collect(client.batch(spam, ['a', 'b'], { budgetUsd: 0.0001 })));
  expect(items.map(({ error }) => error)).toEqual([undefined, undefined]);
});
