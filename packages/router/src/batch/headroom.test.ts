import { expect, test } from 'vitest';
import { answers, cast, collect, fails, outcomeOf, traffic, useFakeClock } from '../../../../tooling/kit/fake-clock';
import { oneQuestion } from '../../../../tooling/kit/fixtures';

useFakeClock();

function perWindow(limit: number, windowMs: number) {
  let [window, used] = [0, 0];
  return () => {
    const now = Math.floor(performance.now() / windowMs);
    [window, used] = [now, now === window ? used + 1 : 1];
    return used <= limit;
  };
}

function bucket() {
  let [tokens, lastMs] = [100, performance.now()];
  return () => {
    [tokens, lastMs] = [Math.min(tokens + (performance.now() - lastMs) / 10, 100), performance.now()];
    return tokens >= 1 && tokens-- > 0;
  };
}

test.each(
  [() => perWindow(100, 1000), bucket].flatMap((limiter) =>
    [5, 300].flatMap((latencyMs) => [2000, 1000, undefined].map((retryAfterMs) => [latencyMs, retryAfterMs, limiter])),
  ),
)(
  'a batch at a rate limit leaves room for live calls (answers in %i ms, Retry-After %s, %#)',
  async (latencyMs, retryAfterMs, limiter) => {
    const isAllowed = limiter();
    const limited = () => (isAllowed() ? answers(latencyMs) : fails('rate_limited', { retryAfterMs, afterMs: 2 }))();
    const { client } = cast({ a: limited, b: answers() });
    const decision = { name: 'spam', questions: oneQuestion.questions };
    const rows = collect(client.for({ org: 'busy' }).batch(decision, Array(600).fill('text'), { concurrency: 64 }));
    const live = await traffic({ count: 100, gapMs: 100 }, () => client.ask(oneQuestion));
    const diverted = live.filter(({ provider }) => provider !== 'a');
    // The first burst can use up the rest of one second, before the batch has met the limit.
    expect(diverted.length).toBeLessThanOrEqual(12);
    expect(diverted.filter(({ fallback }) => fallback.reason === 'circuit_open')).toEqual([]);
    expect((await outcomeOf(rows)).filter(({ result }) => result.provider === 'a')).toHaveLength(600);
    expect(performance.now()).toBeLessThan(15_000);
  },
);
