import { expect, test } from 'vitest';
import {
  answers,
  cast,
  collect,
  fails,
  hangs,
  outcomeOf,
  story,
  useFakeClock,
} from '../../../../tooling/kit/fake-clock';
import { oneQuestion } from '../../../../tooling/kit/fixtures';

useFakeClock();

const decision = { name: 'spam', questions: oneQuestion.questions };

function run({ client }, count: number, options) {
  const states = Array.from({ length: count }, (_, index) => `${index}`);
  return outcomeOf(collect(client.batch(decision, states, options)));
}

test("durationMs is the call's own time, without its wait for a turn", async () => {
  const all = cast({ a: answers(300) });
  const results = (await run(all, 4, { requestsPerSecond: 1 })).map(({ result }) => result);
  expect(all.askedAt().a).toEqual([0, 1000, 2000, 3000]);
  for (const each of [...results, ...(await all.client.logs.list()).rows]) {
    expect(each).toMatchObject({ durationMs: 300, attempts: [{ durationMs: 300 }] });
  }
});

test('waiting for a turn uses none of the timeout, and sets off no hedge', async () => {
  const all = cast({ a: answers(300), b: answers() });
  const items = await run(all, 4, { requestsPerSecond: 1, timeoutMs: 600, hedgeAfterMs: 500 });
  expect(items.map(({ result }) => story(result))).toEqual(Array(4).fill(['a answered']));
});

test('the hedge of a paced call counts from when its request was sent', async () => {
  const all = cast({ a: [answers(), hangs], b: answers() });
  await run(all, 2, { requestsPerSecond: 4, hedgeAfterMs: 500 });
  expect(all.askedAt()).toEqual({ a: [0, 250], b: [750] });
});

test('retries take their turn too', async () => {
  const all = cast({ a: [fails(), fails(), answers()] });
  expect(await run(all, 1, { requestsPerSecond: 1, retries: 2 })).toMatchObject([{ result: { provider: 'a' } }]);
  expect(all.askedAt().a).toEqual([0, 1000, 2000]);
});

test('waiting out a rate limit uses up no retries', async () => {
  const all = cast({ a: [fails('rate_limited'), fails('rate_limited'), fails(), answers()] });
  expect(await run(all, 1, { retries: 1 })).toMatchObject([{ result: { provider: 'a' } }]);
});

test.each([1, 8])('hedged calls never exceed a budget, at a concurrency of %i', async (concurrency) => {
  const all = cast({ a: answers(900), b: answers(100) }, { prices: { b: { actions: 0.01 } } });
  await all.client.credits.add(1);
  const error = await run(all, 100, { budgetActions: 0.05, hedgeAfterMs: 500, concurrency });
  expect(error).toMatchObject({ code: 'decision_insufficient_credits', message: expect.stringContaining('budget') });
  const balance = await all.client.credits.balance();
  expect(balance).toBeGreaterThanOrEqual(0.95);
  expect(balance).toBeLessThan(0.96);
});

test('a hedge that the budget cannot pay for does not cost the call its answer', async () => {
  const all = cast({ a: answers(900), b: answers(100) }, { prices: { b: { actions: 0.01 } } });
  const items = await run(all, 2, { budgetActions: 0.004, hedgeAfterMs: 500 });
  expect(items).toMatchObject([{ result: { provider: 'a' } }, { result: { provider: 'a' } }]);
  expect(all.askedAt().b).toEqual([]);
});

test("a fallback's pause, and hedges that are never sent, do not slow the first provider's rows", async () => {
  const all = cast({ a: answers(120), b: fails('rate_limited', { retryAfterMs: 4000 }) });
  await run(all, 40, { requestsPerSecond: 20, hedgeAfterMs: 20 });
  expect(all.askedAt().a.at(-1)).toBeLessThan(2200);
});

test('a row retries its first provider before it waits for a fallback that is rate-limited', async () => {
  const all = cast({ a: [fails(), answers()], b: fails('rate_limited', { retryAfterMs: 1000 }) });
  const [{ result }] = await run(all, 1, { retries: 1 });
  expect(story(result)).toEqual(['a failed provider_error', 'b failed rate_limited', 'a answered']);
});

test('a fallback that asks for an hour fails one row, and not the batch', async () => {
  const all = cast({ a: [fails(), answers()], b: fails('rate_limited', { retryAfterMs: 3_600_000 }) });
  expect((await run(all, 100, {})).filter(({ result }) => result)).toHaveLength(99);
});

test('a row that meets a limit sixty times keeps a short list of attempts, and its own duration', async () => {
  const all = cast({ a: [...Array(60).fill(fails('rate_limited', { retryAfterMs: 30 })), answers(5)] });
  const [{ result }] = await run(all, 1, {});
  expect([result.attempts.length, result.durationMs]).toEqual([20, 5]);
});
