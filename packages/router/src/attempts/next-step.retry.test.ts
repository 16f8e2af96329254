import { describe, expect, test, vi } from 'vitest';
import { answers, cast, fails, hangs, rejects, story, traffic, useFakeClock } from '../../../../tooling/kit/fake-clock';
import { oneQuestion } from '../../../../tooling/kit/fixtures';

useFakeClock();

const gaps = (times: number[]) => times.slice(1).map((time, at) => time - times[at]);

test.each([
  [undefined, 1],
  [0, 1],
  [1, 2],
  [5, 6],
])('retries of %s make %i requests, and the error is the last one', async (retries, requests) => {
  const steps = Array.from({ length: 9 }, (_, at) => fails('provider_error', { requestId: `req_${at + 1}` }));
  const { ask, askedAt } = cast({ a: steps });
  const error = await ask({ retries });
  expect(error).toMatchObject({ code: 'decision_unavailable', provider: 'a', requestId: `req_${requests}` });
  expect([askedAt().a.length, error.attempts.length]).toEqual([requests, requests]);
});

test('a retry that answers is no fallback, and makes one row and one charge', async () => {
  const { client, ask } = cast({ a: [fails(), fails('network'), answers()] });
  await client.credits.add(1);
  const result = await ask({ retries: 5 });
  expect(story(result)).toEqual(['a failed provider_error', 'a failed network', 'a answered']);
  expect([result.rule, result.fallback]).toEqual(['default', undefined]);
  expect([(await client.logs.list()).rows.length, await client.credits.balance()]).toEqual([1, 0.998]);
});

test.each([
  ['a timeout', hangs, true],
  ['a network fault', fails('network'), true],
  ['a rate limit', fails('rate_limited'), true],
  ['HTTP 500', fails('provider_error', { upstreamStatus: 500 }), true],
  ['HTTP 529', fails('provider_error', { upstreamStatus: 529 }), true],
  ['a spent quota', fails('quota', { upstreamStatus: 429 }), false],
  ['a bad key', fails('auth'), false],
  ['a firewall', fails('blocked', { upstreamStatus: 403 }), false],
  ['a malformed reply', async () => ({ answers: {} }), false],
  ['a redirect', fails('provider_error', { upstreamStatus: 307 }), false],
  ['a rejection', rejects(), false],
])('%s is retried only if it may pass', async (_, step, isRetried) => {
  const { ask, askedAt } = cast({ a: [step, answers()] });
  expect((await ask({ retries: 3 })) instanceof Error).toBe(!isRetried);
  expect(askedAt().a).toHaveLength(isRetried ? 2 : 1);
});

test('each request has the whole timeout, and a run of timeouts stays a timeout', async () => {
  const error = await cast({ a: hangs }).ask({ retries: 2, timeoutMs: 400 });
  expect([error.code, ...error.attempts.map(({ durationMs }) => durationMs)]).toEqual([
    'decision_timeout',
    400,
    400,
    400,
  ]);
});

describe('the wait', () => {
  test.each([0, 0.5, 0.999])('starts near 100 ms and doubles, when the jitter draws %d', async (draw) => {
    vi.mocked(Math.random).mockReturnValue(draw);
    const { ask, askedAt } = cast({ a: fails() });
    await ask({ retries: 5, timeoutMs: 15_000 });
    const waits = gaps(askedAt().a);
    expect(waits).toHaveLength(5);
    for (const [at, waitMs] of waits.entries()) {
      expect(waitMs).toBeGreaterThanOrEqual(50 * 2 ** at);
      expect(waitMs).toBeLessThanOrEqual(150 * 2 ** at);
    }
  });

  test('differs between calls that fail together', async () => {
    const { client, askedAt } = cast({ a: fails() });
    await traffic({ count: 20, gapMs: 0 }, () => client.ask({ ...oneQuestion, retries: 1 }));
    expect(new Set(askedAt().a.slice(20)).size).toBeGreaterThan(10);
  });

  test('is never longer than the timeout', async () => {
    const { ask, askedAt } = cast({ a: fails() });
    await ask({ retries: 5, timeoutMs: 200 });
    expect(askedAt().a).toHaveLength(6);
    expect(Math.max(...gaps(askedAt().a))).toBeLessThanOrEqual(200);
  });

  test.each([
    [800, [0, 800]],
    [1000, [0, 1000]],
    [1001, [0]],
  ])('for a Retry-After of %i ms, with a timeout of 1,000, gives requests at %j', async (retryAfterMs, times) => {
    const { ask, askedAt } = cast({ a: [fails('rate_limited', { retryAfterMs }), answers()] });
    const startedMs = performance.now();
    await ask({ retries: 2, timeoutMs: 1000 });
    expect([askedAt().a, performance.now() - startedMs]).toEqual([times, times.at(-1)]);
  });

  test('ends at once on an abort, and nothing more is sent', async () => {
    const { client, ask, askedAt } = cast({ a: fails('rate_limited', { retryAfterMs: 2000 }) });
    const controller = new AbortController();
    setTimeout(() => controller.abort('enough'), 50);
    expect(await ask({ retries: 2, signal: controller.signal })).toBe('enough');
    await vi.advanceTimersByTimeAsync(10_000);
    expect(askedAt().a).toEqual([0]);
    expect((await client.logs.list()).rows).toMatchObject([{ error: { code: 'aborted' }, durationMs: 50 }]);
  });
});

describe('with a fallback', () => {
  test('the fallback comes first, with no wait', async () => {
    const { ask, askedAt } = cast({ a: fails(), b: answers() });
    expect([(await ask({ retries: 2 })).provider, askedAt()]).toEqual(['b', { a: [0], b: [0] }]);
  });

  test.each([
    ['the first provider, if its failure may pass', fails(), fails(), 'abaa'],
    ['the fallback, if only its failure may pass', fails('auth'), fails(), 'abbb'],
    [
      'the fallback, if the first asks for too long a wait',
      fails('rate_limited', { retryAfterMs: 60_000 }),
      fails(),
      'abbb',
    ],
    ['the fallback, once the first fails for good', [fails(), fails('quota')], fails(), 'abab'],
    ['nobody, if neither failure may pass', fails('auth'), fails('quota'), 'ab'],
  ])('retries go to %s', async (_, a, b, order) => {
    const error = await cast({ a, b, c: answers() }).ask({ retries: 2 });
    expect([error.code, error.attempts.map(({ provider }) => provider).join('')]).toEqual([
      'decision_unavailable',
      order,
    ]);
  });

  test.each([
    ['a', { a: [fails(), answers()], b: fails() }, 'default', undefined],
    ['b', { a: fails('auth'), b: [fails(), answers()] }, 'fallback', { from: 'a', reason: 'auth' }],
  ])('a retry that %s answers has its own rule', async (provider, scripts, rule, fallback) => {
    const result = await cast(scripts).ask({ retries: 1 });
    expect([result.provider, result.rule, result.fallback]).toEqual([provider, rule, fallback]);
  });

  test('a provider that is mostly failing is not the one retried', async () => {
    const { ask, actors } = cast({ a: fails(), b: answers() });
    for (let made = 0; made < 5; made++) await ask();
    actors.b.will(fails(), answers());
    expect(story(await ask({ retries: 1 }))).toEqual([
      'a skipped circuit_open',
      'b failed provider_error',
      'a failed provider_error',
      'b answered',
    ]);
  });
});

test('identical calls that retry are charged once', async () => {
  const { client, askedAt } = cast({ a: [fails('network', { afterMs: 10 }), answers(300)] });
  const call = { ...oneQuestion, retries: 1, cache: { ttlSeconds: 60 } };
  const results = await traffic({ count: 5, gapMs: 0 }, () => client.ask(call));
  expect([results.map(({ actions }) => actions).sort(), askedAt().a.length]).toEqual([[0, 0, 0, 0, 0.002], 2]);
});
