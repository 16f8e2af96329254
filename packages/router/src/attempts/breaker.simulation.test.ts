// What many calls add up to: the share that is answered, and when a breaker opens.
import { describe, expect, test, vi } from 'vitest';
import {
  answers,
  cast,
  fails,
  hangs,
  rejects,
  seededRandom,
  story,
  traffic,
  useFakeClock,
} from '../../../../tooling/kit/fake-clock';
import { oneQuestion } from '../../../../tooling/kit/fixtures';

useFakeClock();

const FIFTY_A_SECOND = { count: 1000, gapMs: 20 };

/** Every pair of digits ten times, shuffled. Faults that are dealt from it have exact shares, and no luck to allow for. */
const random = seededRandom(1);
const deck = Array.from({ length: 1000 }, (_, index) => ({
  a: index % 10,
  b: Math.floor(index / 100),
  place: random(),
})).sort((one, other) => one.place - other.place);

/** A 300 ms provider that takes the step `fault` for a share of the calls, in tenths. */
function flaky(id: 'a' | 'b', share: number, fault = fails('provider_error', { afterMs: 300 })) {
  return (request, signal) => (deck[request.state][id] / 10 < share ? fault : answers(300))(request, signal);
}

const shareOf = (outcomes, isCounted) => outcomes.filter(isCounted).length / outcomes.length;
const isAnswered = (outcome) => !(outcome instanceof Error);
const steady = ({ client }, options = {}, load = FIFTY_A_SECOND) =>
  traffic(load, (index) => client.ask({ ...oneQuestion, state: `${index}`, ...options }));

describe('under steady traffic', () => {
  const rates = [0, 0.3, 0.7, 1];

  test.each(rates.flatMap((p) => rates.map((q) => [p, q])))(
    'error rates of %d and %d lose only the calls that both fail',
    async (p, q) => {
      const outcomes = await steady(cast({ a: flaky('a', p), b: flaky('b', q) }));
      expect(Math.abs(shareOf(outcomes, isAnswered) - (1 - p * q))).toBeLessThanOrEqual(0.02);
    },
  );

  test('a provider that mostly works keeps its traffic', async () => {
    const outcomes = await steady(cast({ a: flaky('a', 0.3), b: answers(300) }));
    expect(Math.abs(shareOf(outcomes, ({ provider }) => provider === 'b') - 0.3)).toBeLessThanOrEqual(0.02);
  });

  test('one that mostly fails loses it, and gets it back when it recovers', async () => {
    const all = cast({ a: flaky('a', 0.9), b: answers(300) });
    await steady(all);
    expect(all.askedAt().a.length).toBeLessThan(0.2 * FIFTY_A_SECOND.count);
    all.actors.a.will(answers(300));
    await vi.advanceTimersByTimeAsync(30_000);
    const later = (await steady(all, {}, { count: 200, gapMs: 20 })).slice(20);
    expect(shareOf(later, ({ provider }) => provider === 'a')).toBe(1);
  });

  test('two retries answer 96% at one provider with 30% errors', async () => {
    const draw = seededRandom(2);
    const a = (...sent) => (draw() < 0.3 ? fails() : answers(300))(...sent);
    expect(shareOf(await steady(cast({ a }), { retries: 2 }), isAnswered)).toBeGreaterThanOrEqual(0.96);
  });

  test('a hedge at 500 ms hides the 20% of requests that hang, for few extra requests', async () => {
    const all = cast({ a: flaky('a', 0.2, hangs), b: answers(300) });
    const outcomes = await steady(all, { hedgeAfterMs: 500 });
    expect(new Set(outcomes.map(({ durationMs }) => durationMs))).toEqual(new Set([300, 800]));
    expect(Object.values(all.askedAt()).flat().length / outcomes.length).toBeLessThan(1.25);
  });

  test('one Retry-After of ten minutes loses no call while the fallback is down', async () => {
    const all = cast({ a: [fails('provider_error', { retryAfterMs: 600_000 }), answers(300)], b: fails() });
    await all.ask();
    expect(shareOf(await steady(all, {}, { count: 500, gapMs: 20 }), isAnswered)).toBe(1);
  });

  test.each([
    ['normal answers', []],
    ['normal answers and then a slow one', [answers(4000)]],
  ])('a provider that hangs after %s is passed over within 2 s of the first timeout', async (_, last) => {
    const all = cast({ a: answers(300), b: answers(300) });
    await steady(all, {}, { count: 200, gapMs: 50 });
    all.actors.a.will(...last, hangs);
    if (last.length > 0) expect((await all.ask({ timeoutMs: 5000 })).provider).toBe('a');
    const outcomes = await steady(all, { timeoutMs: 3000 }, { count: 120, gapMs: 50 });
    const firstSkipMs = 50 * outcomes.findIndex(({ fallback }) => fallback.reason === 'circuit_open');
    expect(firstSkipMs).toBeGreaterThanOrEqual(3000);
    expect(firstSkipMs).toBeLessThanOrEqual(5000);
  });
});

describe('a breaker', () => {
  async function stateAfter(steps, options = {}, gapMs = 0) {
    const { client, ask } = cast({ a: steps });
    for (const _ of steps) {
      await ask(options);
      await vi.advanceTimersByTimeAsync(gapMs);
    }
    return client.health()[0].state;
  }
  const times = (count: number, step) => Array(count).fill(step);

  test.each([
    [0, 5],
    [1, 7],
    [10, 25],
    [100, 29],
  ])('after %i answers opens at failure %i', async (answered, failed) => {
    const run = (count: number) => stateAfter([...times(answered, answers()), ...times(count, fails())]);
    expect([await run(failed - 1), await run(failed)]).toEqual(['closed', 'open']);
  });

  test('opens at five failures when calls are rare, whatever was answered before', async () => {
    const run = (count: number) => stateAfter([...times(20, answers()), ...times(count, fails())], {}, 60_000);
    expect([await run(4), await run(5)]).toEqual(['closed', 'half_open']);
  });

  test.each([
    ['shorter than the usual answer', 1000, 500, 'closed'],
    ['longer than the usual answer', 300, 500, 'open'],
    ['of 2 s, however slow the usual answer', 2500, 2000, 'open'],
  ])('counts timeouts only if they are fair: %s', async (_, usualMs, timeoutMs, state) => {
    const { client, ask } = cast({ a: [answers(usualMs), hangs] });
    await ask();
    await traffic({ count: 10, gapMs: 0 }, () => client.ask({ ...oneQuestion, timeoutMs }));
    expect(client.health()[0].state).toBe(state);
  });

  test.each([
    [1400, 'open'],
    [1600, 'closed'],
    [60_000, 'closed'],
  ])('after timeouts of 3 s that spent %i ms in our own queue is %s', async (queuedMs, state) => {
    const queued = (request, signal, queue) => {
      setTimeout(queue.start(), queuedMs);
      return hangs(request, signal);
    };
    expect(await stateAfter(times(5, queued))).toBe(state);
  });

  test.each([-3_600_000, 3_600_000])('ignores a step of %i ms in the wall clock', async (stepMs) => {
    const { client, ask } = cast({ a: [...times(5, fails()), answers()], b: answers() });
    for (let made = 0; made < 5; made++) await ask();
    vi.setSystemTime(Date.now() + stepMs);
    expect(client.health()[0]).toMatchObject({ state: 'open', retryAfterMs: 5000 });
    await vi.advanceTimersByTimeAsync(5000);
    expect((await ask()).provider).toBe('a');
  });

  test.each([
    ['fails', fails('network', { afterMs: 500 }), 'network'],
    ['hangs', hangs, 'timeout'],
  ])('counts a shared request that %s once, though the caller that started it has aborted', async (_, a, reason) => {
    const { client } = cast({ a });
    const controller = new AbortController();
    setTimeout(() => controller.abort(), 100);
    await traffic({ count: 4, gapMs: 10 }, (index) =>
      client.ask({ ...oneQuestion, cache: { ttlSeconds: 60 }, signal: index === 0 ? controller.signal : undefined }),
    );
    expect(client.health()[0]).toMatchObject({ failures: 1, reason });
  });
});

describe('a provider that its breaker passed over', () => {
  async function passedOver(a, b, options = {}) {
    const all = cast({ a: [fails('provider_error', { retryAfterMs: 60_000 }), a], b: [answers(), b], c: answers() });
    await all.ask();
    return all.ask(options);
  }

  test('is told as skipped', async () => {
    const result = await passedOver(answers(), answers());
    expect(story(result)).toEqual(['a skipped circuit_open', 'b answered']);
    expect(result).toMatchObject({ rule: 'fallback', fallback: { from: 'a', reason: 'circuit_open' } });
  });

  test.each([
    ['fails', fails('auth'), 'b failed auth'],
    ['hangs', hangs, 'b failed timeout'],
    ['rejects', rejects(), 'b failed undefined'],
  ])('is tried last if the fallback %s, and answers under its own rule', async (_, b, told) => {
    const result = await passedOver(answers(), b);
    expect(story(result)).toEqual(['a skipped circuit_open', told, 'a answered']);
    expect([result.provider, result.rule, result.fallback]).toEqual(['a', 'default', undefined]);
  });

  test('and then fails too: the error tells both real causes', async () => {
    const error = await passedOver(fails('network'), fails('auth'));
    expect(story(error)).toEqual(['a skipped circuit_open', 'b failed auth', 'a failed network']);
    expect(error.code).toBe('decision_unavailable');
    for (const cause of ['(network)', '(auth)']) expect(error.message).toContain(cause);
  });
});
