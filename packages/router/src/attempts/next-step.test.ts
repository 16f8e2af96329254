import { jev } from '@decisions/jev';
import { openai } from '@decisions/openai';
import { DecisionError } from '@decisions/protocol';
import { createRouter } from '@decisions/router';
import { describe, expect, test } from 'vitest';
import {
  actor,
  answers,
  fails,
  hangs,
  outcomeOf,
  story,
  throws,
  traffic,
  useFakeClock,
} from '../../../../tooling/kit/fake-clock';
import { oneQuestion } from '../../../../tooling/kit/fixtures';

useFakeClock();

const noKey = (id: string) => throws(new DecisionError('decision_disabled', `Set ${id}_KEY.`));
const declared = (id: string) => actor(id, answers(), { whyDisabled: () => `Set ${id}_KEY.` });
const on = (id: string, step = answers()) => actor(id, step);
const clientOf = (actors) => createRouter({ providers: actors.map(({ provider }) => provider) });
const ask = (actors, options = {}) => outcomeOf(clientOf(actors).ask({ ...oneQuestion, ...options }));

describe.each([
  ['says so up front', declared],
  ['says so when asked', (id: string) => actor(id, noKey(id))],
])('a switched-off provider that %s', (_, off) => {
  test('is passed over, as is the next', async () => {
    const result = await ask([off('a'), off('b'), on('c')]);
    expect(story(result)).toEqual(['a skipped disabled', 'b skipped disabled', 'c answered']);
    expect(result).toMatchObject({ rule: 'fallback', fallback: { from: 'a', reason: 'disabled' } });
    expect(result.attempts[0].message).toContain('Set a_KEY.');
  });

  test.each([
    ['first', () => [off('a'), on('b', fails()), on('c')], 'b'],
    ['second', () => [on('a', fails()), off('b'), on('c')], 'a'],
  ])('does not use up the fallback when it comes %s', async (_, actors, from) => {
    expect(await ask(actors())).toMatchObject({ provider: 'c', fallback: { from, reason: 'provider_error' } });
  });

  test('does not earn the call a second fallback', async () => {
    const error = await ask([off('a'), on('b', fails()), on('c', fails()), on('d')]);
    expect(story(error)).toEqual(['a skipped disabled', 'b failed provider_error', 'c failed provider_error']);
  });

  test("leaves the other provider's error standing", async () => {
    for (const actors of [
      [off('a'), on('b', hangs)],
      [on('b', hangs), off('a')],
    ]) {
      expect(await ask(actors)).toMatchObject({ code: 'decision_timeout', provider: 'b' });
    }
  });

  test('with no other left gives an error that names every remedy, and one row', async () => {
    const client = clientOf([off('a'), off('b'), off('c')]);
    const error = await outcomeOf(client.ask({ ...oneQuestion, retries: 2 }));
    expect(error).toMatchObject({ code: 'decision_disabled', message: expect.stringMatching(/a_KEY.*b_KEY.*c_KEY/) });
    expect(story(error)).toEqual(['a skipped disabled', 'b skipped disabled', 'c skipped disabled']);
    expect((await client.logs.list()).rows).toMatchObject([{ decisionId: error.decisionId }]);
  });

  test.each([{ provider: 'a' }, { provider: 'a', fallback: 'b' }])(
    'is not replaced by just any other under %j',
    async (options) => {
      const spare = on('c');
      expect((await ask([off('a'), off('b'), spare], options)).code).toBe('decision_disabled');
      expect(spare.requests).toEqual([]);
    },
  );

  test('does not pass its model on to the provider that takes its place', async () => {
    const next = on('b');
    await ask([off('a'), next], { model: 'a-1' });
    expect(next.requests[0].request.model).toBe('b-1');
  });

  test('is no outage to its breaker', async () => {
    const client = clientOf([off('a'), on('b')]);
    await traffic({ count: 10, gapMs: 1 }, () => client.ask(oneQuestion));
    expect(client.health()[0]).toEqual({ provider: 'a', state: 'closed', failures: 0 });
  });
});

test('one that says so up front is never asked, and is used as soon as it is switched on', async () => {
  let why: string | undefined = 'Not yet.';
  const first = actor('a', answers(), { whyDisabled: () => why });
  const client = clientOf([first, on('b')]);
  expect([(await client.ask(oneQuestion)).provider, first.requests]).toEqual(['b', []]);
  why = undefined;
  expect(await client.ask(oneQuestion)).toMatchObject({ provider: 'a', rule: 'default' });
});

test('one that says so up front is not the hedge, and does not delay it', async () => {
  const result = await ask([declared('a'), on('b', hangs), declared('c'), on('d', answers(100))], {
    hedgeAfterMs: 500,
  });
  expect(result).toMatchObject({ provider: 'd', durationMs: 600, fallback: { from: 'b', reason: 'slow' } });
});

test('one can be off in a single region, and its calls then stay in that region', async () => {
  const abilities = { questions: ['odds'], regions: ['eu'] };
  const whyDisabled = ({ region }) => (region ? 'No EU host.' : undefined);
  const actors = [actor('a', answers(), { abilities, whyDisabled }), on('b'), actor('c', answers(), { abilities })];
  expect(story(await ask(actors))).toEqual(['a answered']);
  expect(story(await ask(actors, { region: 'eu' }))).toEqual(['a skipped disabled', 'c answered']);
});

test.each([
  [[on('a'), on('b')], undefined],
  [
    [declared('a'), on('b'), on('c')],
    ['b', 'c'],
  ],
  [[on('a'), declared('b')], ['a']],
  [[declared('a'), declared('b')], []],
  [[on('a'), on('b'), declared('c')], undefined],
])('explain says who would be asked in their place (%#)', (actors, wouldAsk) => {
  expect(clientOf(actors).explain(oneQuestion).wouldAsk).toEqual(wouldAsk);
});

test('Jev and OpenAI with no keys leave the call to a third provider', async () => {
  const client = createRouter({ providers: [jev(), openai(), on('mine').provider] });
  expect(client.explain(oneQuestion)).toMatchObject({ provider: 'jev', fallback: 'mine', wouldAsk: ['mine'] });
  expect(story(await client.ask(oneQuestion))).toEqual([
    'jev skipped disabled',
    'openai skipped disabled',
    'mine answered',
  ]);
});

test.each([0, 1])('a whyDisabled that throws, at place %i, costs the call no answer', async (place) => {
  const whyDisabled = () => {
    throw new Error('The vault is locked.');
  };
  const providers = [actor('good', answers()).provider].toSpliced(
    place,
    0,
    actor('bad', fails(), { whyDisabled }).provider,
  );
  const outcome = await outcomeOf(createRouter({ providers }).ask(oneQuestion));
  expect(outcome).toMatchObject({ provider: 'good', actions: 0.002 });
});

test.each([async () => undefined, () => Promise.reject(new Error('No')), () => true])(
  'only text switches a provider off (%#)',
  async (whyDisabled) => {
    const client = createRouter({ providers: [actor('a', answers(), { whyDisabled }).provider] });
    expect(story(await client.ask(oneQuestion))).toEqual(['a answered']);
  },
);
