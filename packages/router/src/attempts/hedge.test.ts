import { DecisionError } from '@decisions/protocol';
import { expect, test, vi } from 'vitest';
import {
  answers,
  cast,
  fails,
  hangs,
  rejects,
  story,
  throws,
  traffic,
  useFakeClock,
} from '../../../../tooling/kit/fake-clock';
import { oneQuestion } from '../../../../tooling/kit/fixtures';

useFakeClock();

const hedged = { hedgeAfterMs: 500, timeoutMs: 3000 };

test.each([
  ['answers in time', answers(499), answers(), ['a answered'], 499],
  ['fails in time', fails('network', { afterMs: 50 }), answers(900), ['a failed network', 'b answered'], 950],
  ['rejects in time', rejects(50), answers(), ['a failed undefined'], 50],
  ['is slow, and still first', answers(600), answers(300), ['a answered', 'b cancelled'], 600],
  ['is overtaken', answers(900), answers(300), ['a cancelled', 'b answered'], 800],
  ['outlasts a failed hedge', answers(900), fails(), ['a answered', 'b failed provider_error'], 900],
  ['outlasts a rejected hedge', answers(900), rejects(), ['a answered', 'b failed undefined'], 900],
  ['outlasts a malformed hedge', answers(900), async () => ({}), ['a answered', 'b failed malformed_reply'], 900],
  ['fails during the hedge', fails('network', { afterMs: 600 }), answers(300), ['a failed network', 'b answered'], 800],
  ['rejects during the hedge', rejects(600), answers(300), ['a failed undefined', 'b cancelled'], 600],
  ['hangs, as does the hedge', hangs, hangs, ['a failed timeout', 'b failed timeout'], 3500],
])('when the first provider %s', async (_, a, b, attempts, durationMs) => {
  const { client, ask, askedAt } = cast({ a, b, c: answers() });
  const outcome = await ask(hedged);
  await vi.advanceTimersByTimeAsync(10_000);
  expect(story(outcome)).toEqual(attempts);
  expect(Object.values(askedAt()).flat()).toHaveLength(attempts.length);
  const isAnswered = attempts.some((attempt) => attempt.endsWith('answered'));
  expect(outcome instanceof Error).toBe(!isAnswered);
  expect((await client.logs.list()).rows).toMatchObject([
    { durationMs, actions: isAnswered ? 0.002 : 0, attempts: outcome.attempts },
  ]);
});

test.each([
  ['b', answers(900), { rule: 'fallback', fallback: { from: 'a', reason: 'slow' }, actions: 0.01 }, 'a'],
  ['a', answers(600), { rule: 'default', actions: 0.002 }, 'b'],
])('when %s wins, only it is charged and the other is told to stop', async (provider, a, fields, loser) => {
  const { client, ask, actors } = cast({ a, b: answers(300) }, { prices: { b: { actions: 0.01 } } });
  await client.credits.add(1);
  const result = await ask(hedged);
  expect(result).toMatchObject({ provider, ...fields });
  expect(result.fallback).toEqual(fields.fallback);
  expect(actors[loser].requests[0].signal.aborted).toBe(true);
  await vi.advanceTimersByTimeAsync(10_000);
  expect(await client.credits.balance()).toBe(1 - fields.actions);
});

test('a first provider that fails during the hedge gives its own reason', async () => {
  const result = await cast({ a: fails('network', { afterMs: 600 }), b: answers(300) }).ask(hedged);
  expect(result.fallback).toEqual({ from: 'a', reason: 'network' });
});

test("the first provider's rejection is the call's error", async () => {
  const error = await cast({ a: rejects(600), b: hangs }).ask(hedged);
  expect(error).toMatchObject({ code: 'decision_rejected', provider: 'a' });
});

test.each([
  [undefined, 3000],
  [0, 0],
  [500, 500],
  [5000, 3000],
  [2 ** 40, 3000],
])('with a hedgeAfterMs of %s, the fallback is asked once, at %i ms', async (hedgeAfterMs, atMs) => {
  const { ask, askedAt } = cast({ a: hangs, b: answers(4000) });
  await ask({ hedgeAfterMs });
  expect(askedAt()).toEqual({ a: [0], b: [atMs] });
});

test.each([{ fallback: 'none' }, { provider: 'a' }])('with %j there is nobody to hedge with', async (options) => {
  const { ask, askedAt } = cast({ a: answers(900), b: answers() });
  expect([(await ask({ ...hedged, ...options })).provider, askedAt()]).toEqual(['a', { a: [0], b: [] }]);
});

test('two answers at one instant are charged as one', async () => {
  const { client, ask } = cast({ a: answers(800), b: answers(300) });
  await client.credits.add(1);
  const { attempts } = await ask(hedged);
  expect(attempts.map(({ outcome }) => outcome).sort()).toEqual(['answered', 'cancelled']);
  expect(await client.credits.balance()).toBe(0.998);
});

test.each([
  [200, ['a cancelled']],
  [700, ['a cancelled', 'b cancelled']],
])('an abort at %i ms stops every request, and starts no other', async (atMs, attempts) => {
  const { client, ask, actors } = cast({ a: hangs, b: hangs });
  const controller = new AbortController();
  setTimeout(() => controller.abort('enough'), atMs);
  expect(await ask({ ...hedged, signal: controller.signal })).toBe('enough');
  await vi.advanceTimersByTimeAsync(10_000);
  const requests = [...actors.a.requests, ...actors.b.requests];
  expect(requests.map(({ signal }) => signal.aborted)).toEqual(attempts.map(() => true));
  expect(story((await client.logs.list()).rows[0])).toEqual(attempts);
});

test('losing is not a failure to the breaker', async () => {
  const { client, ask } = cast({ a: answers(900), b: answers(100) });
  for (let made = 0; made < 10; made++) await ask(hedged);
  expect(client.health()[0]).toEqual({ provider: 'a', state: 'closed', failures: 0 });
});

test('retries start only when both have failed', async () => {
  const { ask, askedAt } = cast({
    a: [fails('network', { afterMs: 600 }), answers()],
    b: fails('network', { afterMs: 1000 }),
  });
  expect(story(await ask({ ...hedged, retries: 1 }))).toEqual(['a failed network', 'b failed network', 'a answered']);
  expect(askedAt().a[1]).toBeGreaterThanOrEqual(1500);
});

test('a hedge that wins leaves a shared request running for the caller that did not hedge', async () => {
  const { client, askedAt } = cast({ a: answers(2000), b: answers(100) });
  const call = { ...oneQuestion, cache: { ttlSeconds: 60 } };
  const results = await traffic({ count: 2, gapMs: 10 }, (index) =>
    client.ask({ ...call, ...(index === 0 && hedged) }),
  );
  expect(results).toMatchObject([{ provider: 'b' }, { answers: { yes: { odds: 0.8 } } }]);
  expect(askedAt()).toEqual({ a: [0], b: [500] });
});

test('identical calls share their hedge too, and one of them pays', async () => {
  const { client, askedAt } = cast({ a: answers(900), b: answers(100) });
  const call = { ...oneQuestion, ...hedged, cache: { ttlSeconds: 60 } };
  const results = await traffic({ count: 3, gapMs: 0 }, () => client.ask(call));
  expect(results.map(({ actions }) => actions).sort()).toEqual([0, 0, 0.002]);
  expect(askedAt()).toEqual({ a: [0], b: [500] });
});

test('a provider that says it is off only when asked does not use up the hedge', async () => {
  const off = throws(new DecisionError('decision_disabled', 'No key.'));
  const result = await cast({ a: hangs, b: off, c: answers(100) }).ask({ hedgeAfterMs: 500 });
  expect(result).toMatchObject({ provider: 'c', durationMs: 600, fallback: { from: 'a', reason: 'slow' } });
});

test('identical calls that win through different providers are charged once, and agree', async () => {
  const { client } = cast({ a: answers(400, 0.1), b: answers(30, 0.9) });
  const call = { ...oneQuestion, cache: { ttlSeconds: 60 }, hedgeAfterMs: 300 };
  expect(await traffic({ count: 2, gapMs: 200 }, () => client.ask(call))).toMatchObject([
    { provider: 'b', actions: 0.002, answers: { yes: { odds: 0.9 } } },
    { provider: 'b', actions: 0, cached: true, answers: { yes: { odds: 0.9 } } },
  ]);
});
