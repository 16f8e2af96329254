import { createRouter } from '@decisions/router';
import { expect, test, vi } from 'vitest';
import {
  actor,
  answers,
  delay,
  fails,
  hangs,
  outcomeOf,
  traffic,
  useFakeClock,
} from '../../../../tooling/kit/fake-clock';
import { oneQuestion } from '../../../../tooling/kit/fixtures';

useFakeClock();

const cacheable = { ...oneQuestion, cache: { ttlSeconds: 60 } };
const emptyCache = { get: async () => undefined, set: async () => {} };

function setUp(steps, options = {}) {
  const { provider, requests } = actor('mine', steps);
  return { client: createRouter({ providers: [provider], ...options }), requests };
}

test.each(['abort', 'timeout'])(
  "the first caller's %s does not fail the others, and one of them pays",
  async (ending) => {
    const { client, requests } = setUp(answers(2000));
    const controller = new AbortController();
    const first = client.ask({
      ...cacheable,
      signal: controller.signal,
      timeoutMs: ending === 'abort' ? 15_000 : 1500,
    });
    await vi.advanceTimersByTimeAsync(10);
    const others = Promise.all([1, 2].map(() => client.ask({ ...cacheable, timeoutMs: 15_000 })));
    if (ending === 'abort') setTimeout(() => controller.abort(), 1000);
    expect(await outcomeOf(first)).toMatchObject(
      ending === 'abort' ? { name: 'AbortError' } : { code: 'decision_timeout' },
    );
    expect((await outcomeOf(others)).map(({ actions }) => actions).sort()).toEqual([0, 0.002]);
    expect([requests.length, requests[0].signal.aborted]).toEqual([1, false]);
  },
);

test('the request stops when its last caller has gone', async () => {
  const { client, requests } = setUp(hangs);
  const [brief, patient] = [100, 500].map((timeoutMs) => client.ask({ ...cacheable, timeoutMs }));
  await outcomeOf(brief);
  expect(requests.map(({ signal }) => signal.aborted)).toEqual([false]);
  await outcomeOf(patient);
  expect(requests.map(({ signal }) => signal.aborted)).toEqual([true]);
});

test('an answer is forgotten once its callers have gone, so only the cache can serve it again', async () => {
  const { client, requests } = setUp([answers(100, 0.1), answers(100, 0.9)], { cache: emptyCache });
  const ask = () => outcomeOf(Promise.all([client.ask(cacheable), client.ask(cacheable)]));
  const results = [...(await ask()), ...(await ask())];
  expect(results.map(({ answers }) => answers.yes.odds)).toEqual([0.1, 0.1, 0.9, 0.9]);
  expect(requests).toHaveLength(2);
});

test('a failed request is not joined, even while an identical call is still under way', async () => {
  const [first, second] = [actor('first', [fails(), answers()]), actor('second', answers(1000))];
  const client = createRouter({ providers: [first.provider, second.provider] });
  const results = await traffic({ count: 2, gapMs: 100 }, () => client.ask(cacheable));
  expect(results.map(({ attempts }) => attempts.at(-1).provider)).toEqual(['second', 'first']);
});

test('a stream of newcomers does not keep a hung request alive', async () => {
  const { client } = setUp([hangs, answers(10)]);
  const results = await traffic({ count: 4, gapMs: 600 }, () => client.ask({ ...cacheable, timeoutMs: 1000 }));
  expect([results[0].code, results[2].provider, results[3].cached]).toEqual(['decision_timeout', 'mine', true]);
});

test('a call whose read of the cache just missed the write is not charged', async () => {
  const { client, requests } = setUp(answers(100), { cache: { ...emptyCache, get: () => delay(200) } });
  const results = await traffic({ count: 2, gapMs: 150 }, () => client.ask(cacheable));
  expect([results.map(({ actions }) => actions), requests.length]).toEqual([[0.002, 0], 1]);
});
