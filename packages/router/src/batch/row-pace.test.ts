import { describe, expect, test, vi } from 'vitest';
import {
  answers,
  cast,
  fails,
  hangs,
  outcomeOf,
  rejects,
  seededRandom,
  useFakeClock,
} from '../../../../tooling/kit/fake-clock';
import { oneQuestion } from '../../../../tooling/kit/fixtures';

useFakeClock();

async function run({ client, actors }, count: number, options = {}) {
  const states = Array.from({ length: count }, (_, index) => `${index}`);
  const [items, onWait, startedMs] = [[], vi.fn(), performance.now()];
  const drain = async () => {
    const decision = { name: 'spam', questions: oneQuestion.questions };
    for await (const item of client.batch(decision, states, { onWait, ...options })) items.push(item);
  };
  const error = await outcomeOf(drain());
  return {
    error,
    items,
    answered: items.filter(({ result }) => result).length,
    requests: actors.a.requests.length,
    waits: onWait.mock.calls.flat(),
    tookMs: performance.now() - startedMs,
  };
}

/** Does `step` for a spell, and answers before and after. */
function spell(step, fromMs: number, forMs: number) {
  const startMs = performance.now() + fromMs;
  return () => (performance.now() >= startMs && performance.now() < startMs + forMs ? step : answers(50))();
}

describe('a fault that will not pass', () => {
  test.each(
    [8, 200, 1000].flatMap((concurrency) =>
      [fails('auth'), fails('quota'), rejects()].map((step) => [concurrency, step]),
    ),
  )('stops 1,000 rows within the first hundred requests, at a concurrency of %i (%#)', async (concurrency, step) => {
    const { error, items, requests } = await run(
      cast({ a: (...args) => answers(20)().then(() => step(...args)) }),
      1000,
      { concurrency },
    );
    expect(error).toMatchObject({
      code: items[0].error.code,
      message: expect.stringContaining(items[0].error.message),
    });
    expect(error.message.includes('maxFailures')).toBe(error.code === 'decision_rejected');
    expect(requests).toBeLessThan(100);
  });

  test('stops a run in which it begins half way, and keeps the answers', async () => {
    const { error, answered, requests } = await run(
      cast({ a: [...Array(300).fill(answers(5)), fails('quota')] }),
      1000,
    );
    expect([error.reason, answered, requests < 350]).toEqual(['quota', 300, true]);
  });

  test('a host that never answers is waited for briefly', async () => {
    const { error, tookMs, waits } = await run(cast({ a: fails('network') }), 1000);
    expect([error.reason, tookMs < 20_000, waits.length > 0]).toEqual(['network', true, true]);
  });

  test('maxFailures lets a run through rows that are themselves bad', async () => {
    const all = cast({ a: [...Array(100).fill(rejects()), answers()] });
    expect(await run(all, 200, { maxFailures: Number.POSITIVE_INFINITY })).toMatchObject({
      error: undefined,
      answered: 100,
    });
    expect((await run(all, 1, { maxFailures: 0 })).error.message).toContain('options.maxFailures');
  });
});

describe('a fault that will pass', () => {
  test.each([
    ['529 with Retry-After', fails('provider_error', { upstreamStatus: 529, retryAfterMs: 2000 }), 2000],
    ['503', fails(), 2000],
    ['503 for a minute', fails(), 60_000],
    ['refused connections', fails('network'), 5000],
    ['a hang', hangs, 10_000],
  ])('%s is waited out, with a word, and every row has one log row', async (_, step, forMs) => {
    const all = cast({ a: spell(step, 500, forMs) });
    const { error, answered, waits, requests } = await run(all, 300);
    expect([error, answered, requests < 400]).toEqual([undefined, 300, true]);
    expect(waits[0]).toMatchObject({ provider: 'a', waitMs: expect.any(Number), message: expect.any(String) });
    expect((await all.client.logs.list({ limit: 1000 })).rows).toHaveLength(300);
  });

  test('with both providers down, the one that comes back answers', async () => {
    const { error, answered } = await run(cast({ a: fails(), b: spell(fails(), 0, 3000) }), 100);
    expect([error, answered]).toEqual([undefined, 100]);
  });

  test('with a fallback that works, nothing waits', async () => {
    const all = cast({ a: fails('provider_error', { retryAfterMs: 60_000 }), b: answers(10) });
    expect(await run(all, 100)).toMatchObject({ answered: 100, waits: [] });
  });

  test.each([1, 8])('a row that always gives a 500 fails alone, at a concurrency of %i', async (concurrency) => {
    const poisoned = ({ state }) => (Number(state) % 50 === 49 ? fails() : answers(50))();
    expect(await run(cast({ a: poisoned }), 200, { concurrency })).toMatchObject({
      error: undefined,
      answered: 196,
      requests: 200,
      waits: [],
    });
  });

  test('several such rows side by side do not hold a run for ever', async () => {
    const poisoned = ({ state }) => (Number(state) >= 50 && Number(state) < 60 ? fails() : answers(50))();
    expect(await run(cast({ a: poisoned }), 200)).toMatchObject({ error: undefined, answered: 190 });
  });

  test('an onWait that throws ends the batch', async () => {
    const onWait = () => {
      throw 'enough';
    };
    expect((await run(cast({ a: fails('rate_limited') }), 10, { onWait })).error).toBe('enough');
  });
});

describe.each([0, 30, 300])('against 100 requests a second and answers in %i ms', (latencyMs) => {
  function fixedWindow() {
    let [second, used] = [0, 0];
    return () => {
      const now = Math.floor(performance.now() / 1000);
      [second, used] = [now, now === second ? used + 1 : 1];
      return used <= 100;
    };
  }
  function bucket() {
    let [tokens, lastMs] = [100, performance.now()];
    return () => {
      [tokens, lastMs] = [Math.min(tokens + (performance.now() - lastMs) / 10, 100), performance.now()];
      return tokens >= 1 && tokens-- > 0;
    };
  }

  test.each([fixedWindow, bucket].flatMap((limiter) => [undefined, 1000].map((wait) => [limiter, wait])))(
    '600 rows at a concurrency of 200 take under 1,000 requests (%o, Retry-After %s)',
    async (limiter, retryAfterMs) => {
      const [isAllowed, random] = [limiter(), seededRandom(3)];
      const limited = () =>
        isAllowed()
          ? answers(latencyMs + Math.floor(random() * 5))()
          : fails('rate_limited', { retryAfterMs, afterMs: 2 })();
      const { answered, requests, tookMs } = await run(cast({ a: limited }), 600, { concurrency: 200 });
      expect([answered, requests < 1000, tookMs < 15_000], `${requests} requests in ${tookMs} ms`).toEqual([
        600,
        true,
        true,
      ]);
    },
  );
});

test('a last row that is always told to come back fails alone, and soon', async () => {
  const poisoned = ({ state }) => (state === '9' ? fails('provider_error', { retryAfterMs: 1000 }) : answers(50))();
  const { error, answered, tookMs } = await run(cast({ a: poisoned }), 10);
  expect([error, answered, tookMs < 10_000]).toEqual([undefined, 9, true]);
});

test('bad rows among cached ones are not a run of failures, but a bad key is, whatever maxFailures says', async () => {
  const all = cast({ a: ({ state }) => (Number(state) % 5 === 0 ? rejects() : answers())() });
  const cache = { ttlSeconds: 600 };
  for (const _ of [1, 2]) expect(await run(all, 300, { cache })).toMatchObject({ error: undefined, answered: 240 });
  all.actors.a.will(fails('auth'));
  expect((await run(all, 300, { cache, maxFailures: 1000 })).error).toMatchObject({ reason: 'auth' });
});
