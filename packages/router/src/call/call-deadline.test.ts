import { memoryStore } from '@decisions/router';
import { expect, test, vi } from 'vitest';
import {
  answers,
  cast,
  collect,
  delay,
  fails,
  hangs,
  outcomeOf,
  story,
  useFakeClock,
} from '../../../../tooling/kit/fake-clock';
import { oneQuestion } from '../../../../tooling/kit/fixtures';

useFakeClock();

const spam = { name: 'spam', questions: oneQuestion.questions };
const slow = (store, method) => ({ ...store, [method]: (...input) => delay(1900).then(() => store[method](...input)) });

test.each([
  ['a request', { a: hangs }, {}],
  ['the fallback', { a: fails('network', { afterMs: 500 }), b: hangs }, {}],
  ['a hedge', { a: hangs, b: hangs }, { hedgeAfterMs: 100 }],
  ['the wait for a retry', { a: fails('rate_limited', { retryAfterMs: 2000 }) }, { retries: 1 }],
  ['a shared request', { a: hangs }, { cache: { ttlSeconds: 60 } }],
  ['the wait for credit', { a: answers() }, {}, 'hold'],
  ['the read of the decision', { a: answers() }, {}, 'readDefinition'],
])(
  'a deadline ends the call during %s, free of charge and with its row',
  async (_, scripts, options, method = 'lastSeq') => {
    const store = memoryStore();
    const { client } = cast(scripts, { store: slow(store, method) });
    await client.credits.add(1);
    await client.definitions.push(spam);
    await store.publishDefinition({ org: 'default', agent: 'default', name: 'spam' }, 1);
    const error = await outcomeOf(client.run('spam', 'text', { ...options, deadlineMs: 800 }));
    expect([error.code, performance.now()]).toEqual(['decision_timeout', 800]);
    await outcomeOf(client.close());
    expect((await client.logs.list()).rows).toMatchObject([
      { decisionId: error.decisionId, error: { code: 'decision_timeout' } },
    ]);
    expect(await client.credits.balance()).toBe(1);
  },
);

test('a slow store does not delay an answer past it, and the charge lands', async () => {
  const { client, ask } = cast(
    { a: answers(100) },
    { store: slow(memoryStore(), 'record'), defaults: { deadlineMs: 800 } },
  );
  await client.credits.add(1);
  expect([(await ask()).provider, performance.now()]).toEqual(['a', 800]);
  await outcomeOf(client.close());
  expect(await client.credits.balance()).toBe(0.998);
});

test("a stored decision's own counts from the start, a caller's abort keeps its reason, and no timer is left", async () => {
  const { client, ask } = cast({ a: [hangs, hangs, answers()] });
  await client.definitions.push({ ...spam, deadlineMs: 300 });
  await client.definitions.publish('spam', 1);
  expect([(await outcomeOf(client.run('spam', 'text'))).code, performance.now()]).toEqual(['decision_timeout', 300]);
  const controller = new AbortController();
  setTimeout(() => controller.abort('enough'), 50);
  expect(await ask({ deadlineMs: 800, signal: controller.signal })).toBe('enough');
  await ask({ deadlineMs: 800 });
  expect(vi.getTimerCount()).toBe(0);
});

test('a provider that hangs past every deadline is passed over', async () => {
  const { ask } = cast({ a: hangs, b: answers() });
  for (let count = 0; count < 5; count++) await ask({ deadlineMs: 800 });
  expect(story(await ask({ deadlineMs: 800 }))).toEqual(['a skipped circuit_open', 'b answered']);
});

test("a batch's rows wait their turn, whatever deadline the decision has", async () => {
  const { client } = cast({ a: answers() });
  const items = await outcomeOf(
    collect(client.batch({ ...spam, deadlineMs: 100 }, ['x', 'y'], { requestsPerSecond: 1 })),
  );
  expect(items.map(({ error }) => error)).toEqual([undefined, undefined]);
});
