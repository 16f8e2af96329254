import { createRouter } from '@decisions/router';
import { describe, expect, test } from 'vitest';
import {
  actor,
  answers,
  cast,
  collect,
  fails,
  hangs,
  outcomeOf,
  useFakeClock,
} from '../../../../tooling/kit/fake-clock';
import { oneQuestion } from '../../../../tooling/kit/fixtures';

useFakeClock();

const decision = { name: 'spam', questions: oneQuestion.questions };

describe('defaults', () => {
  const ways = {
    ask: (client) => client.ask(oneQuestion),
    'ask with one question': (client) => client.ask('text', oneQuestion.questions.yes),
    run: (client) => client.run(decision, 'text'),
    async 'run by name'(client) {
      await client.definitions.push(decision);
      await client.definitions.publish('spam', 1);
      return client.run('spam', 'text');
    },
    batch: (client) => collect(client.batch(decision, ['text'])),
    "a tenant's ask": (client) => client.for({ org: 'acme' }).ask(oneQuestion),
  };

  test.each(Object.entries(ways))('apply to %s', async (_, call) => {
    const { client, askedAt } = cast({ a: hangs, b: hangs }, { defaults: { timeoutMs: 250 } });
    await outcomeOf(call(client));
    expect(askedAt()).toEqual({ a: [0], b: [250] });
  });

  test.each([
    [{}, {}, 200],
    [{ timeoutMs: 300 }, {}, 300],
    [{ timeoutMs: 300 }, { timeoutMs: 400 }, 400],
    [{ timeoutMs: undefined }, { timeoutMs: undefined }, 200],
  ])("give way to a decision's %j and a call's %j", async (declared, options, timeoutMs) => {
    const { client } = cast({ a: hangs }, { defaults: { timeoutMs: 200 } });
    const error = await outcomeOf(client.run({ ...decision, ...declared }, 'text', options));
    expect(error.message).toBe(`a did not answer within ${timeoutMs} ms.`);
  });

  test('can be switched off by a call', async () => {
    const { ask } = cast({ a: [answers(), fails()] }, { defaults: { retries: 2, cache: { ttlSeconds: 60 } } });
    await ask();
    expect((await ask()).cached).toBe(true);
    expect((await ask({ cache: { ttlSeconds: 0 } })).attempts).toHaveLength(3);
    expect((await ask({ cache: { ttlSeconds: 0 }, retries: 0 })).attempts).toHaveLength(1);
  });

  test('are read once, and are not stored with a decision', async () => {
    const defaults = { provider: 'b', cache: { ttlSeconds: 0 } };
    const { client, ask } = cast({ a: answers(), b: answers() }, { defaults });
    defaults.provider = 'a';
    defaults.cache.ttlSeconds = 60;
    await ask();
    expect(await ask()).toMatchObject({ provider: 'b', cached: false });
    await client.definitions.push(decision);
    expect(JSON.stringify(await client.definitions.get('spam', 1))).not.toContain('provider');
  });

  test('cannot loosen a policy', async () => {
    const { client, askedAt } = cast({ a: answers(), b: answers() }, { defaults: { provider: 'b', logState: 'full' } });
    await outcomeOf(client.for({ policy: { providers: ['a'] } }).ask(oneQuestion));
    expect(askedAt().b).toEqual([]);
    await outcomeOf(client.for({ policy: { logState: 'none' } }).ask(oneQuestion));
    expect((await client.logs.list({ limit: 1 })).rows[0].state).toBeUndefined();
  });
});

describe('a pin and its model', () => {
  const providers = [
    actor('a', answers(), { models: ['a-1', 'a-2', 'a-3'] }).provider,
    actor('b', answers(), {
      models: ['b-1', 'b-2'],
      abilities: { questions: ['odds'], regions: ['eu'], zeroRetention: true },
    }).provider,
  ];

  test.each([
    [{ provider: 'b', model: 'b-2' }, {}, {}, 'b b-2 pinned'],
    [{ provider: 'b', model: 'b-2' }, {}, { provider: 'b' }, 'b b-2 pinned'],
    [{ provider: 'b', model: 'b-2' }, {}, { provider: 'a' }, 'a a-1 pinned'],
    [{ provider: 'b', model: 'b-2' }, { provider: 'a' }, {}, 'a a-1 pinned'],
    [{ provider: 'b', model: 'b-2' }, {}, { provider: 'auto' }, 'a a-1 default'],
    [{ provider: 'b' }, {}, { model: 'b-2' }, 'b b-2 pinned'],
    [{ model: 'a-2' }, {}, {}, 'a a-2 default'],
    [{ model: 'a-2' }, { model: 'a-3' }, {}, 'a a-3 default'],
    [{ model: 'a-2' }, {}, { provider: 'b' }, 'b b-1 pinned'],
    [{ model: 'a-2' }, {}, { region: 'eu' }, 'b b-1 region'],
    [{ provider: 'a', model: 'a-2' }, {}, { region: 'eu' }, 'b b-1 region'],
    [{ provider: 'a' }, {}, { zeroRetention: true }, 'b b-1 zero_retention'],
    [{ provider: 'a' }, { region: 'eu' }, {}, 'b b-1 region'],
    [{ provider: 'a' }, {}, { zeroRetention: false }, 'a a-1 pinned'],
    [{}, { provider: 'auto', model: 'a-2' }, { provider: 'a' }, 'a a-2 pinned'],
    [{}, { provider: 'auto', model: 'a-2' }, { provider: 'b' }, 'b b-1 pinned'],
    [{}, { model: 'a-2' }, { provider: 'b' }, 'b b-1 pinned'],
    [{}, { provider: 'a', model: 'a-2' }, { provider: 'auto' }, 'a a-2 default'],
  ])('defaults %j, decision %j and call %j go to %s', async (defaults, declared, options, expected) => {
    const client = createRouter({ providers, defaults });
    const run = [{ ...decision, ...declared }, 'text', options];
    const { provider, model, rule } = client.explain(...run);
    expect(`${provider} ${model} ${rule}`).toBe(expected);
    expect(await client.run(...run)).toMatchObject({ provider, rule, attempts: [{ model }] });
  });

  test("a call's own model is never dropped", () => {
    const client = createRouter({ providers, defaults: { provider: 'a' } });
    expect(() => client.explain({ ...oneQuestion, model: 'b-2' })).toThrow('Set provider to "b"');
  });
});

test.each([
  [{ provider: 'b', model: 'b-1' }, { providers: ['a'] }],
  [{ fallback: 'b' }, { providers: ['a'] }],
  [{ logState: 'full' }, { logState: 'none' }],
])("the default %j gives way to a tenant's policy %j", async (defaults, policy) => {
  const { client } = cast({ a: answers(), b: answers() }, { defaults });
  expect(await outcomeOf(client.for({ policy }).ask(oneQuestion))).toMatchObject({ provider: 'a' });
});

test.each([
  [{ provider: 'a', region: 'eu' }, 'defaults.provider is a, which cannot keep data in the region eu.'],
  [{ model: 'zzz' }, 'defaults.model is not a model of any provider.'],
  [{ provider: 'a', model: 'b-1' }, 'defaults.model is not a model of a.'],
])('the defaults %j are refused at once', (defaults, message) => {
  expect(() => cast({ a: answers(), b: answers() }, { defaults })).toThrow(message);
});
