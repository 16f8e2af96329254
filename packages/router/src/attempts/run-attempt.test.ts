import { expect, test } from 'vitest';
import { answers, cast, hangs, traffic, useFakeClock } from '../../../../tooling/kit/fake-clock';
import { oneQuestion } from '../../../../tooling/kit/fixtures';

useFakeClock();

/** Takes one request at a time, as a pool of one connection does. */
function oneAtATime(step) {
  let last = Promise.resolve();
  return (request, signal, queue) => {
    const leaveQueue = queue.start();
    const turn = last.then(() => {
      leaveQueue();
      signal.throwIfAborted();
      return Promise.race([
        step(request, signal),
        new Promise((_, reject) => signal.addEventListener('abort', reject)),
      ]);
    });
    last = turn.catch(() => {});
    return turn;
  };
}

test.each([{}, { cache: { ttlSeconds: 60 } }])(
  'under lasting overload with %j, a provider still answers all that it can',
  async (options) => {
    const { client } = cast({ a: oneAtATime(answers(300)) });
    const ask = (index) => client.ask({ ...oneQuestion, state: `${index}`, timeoutMs: 1000, ...options });
    const outcomes = await traffic({ count: 300, gapMs: 100 }, ask);
    const answered = outcomes.filter(({ answers }) => answers);
    expect(answered.length).toBeGreaterThanOrEqual(100);
    expect(Math.max(...outcomes.map(({ attempts }) => attempts[0].durationMs))).toBeLessThanOrEqual(3000);
    expect(client.health()[0].state).toBe('closed');
  },
);

test('a request queued behind a provider that hangs gets no more than its timeout', async () => {
  const { client } = cast({ a: oneAtATime(hangs) });
  const errors = await traffic({ count: 4, gapMs: 100 }, () => client.ask({ ...oneQuestion, timeoutMs: 1000 }));
  expect(errors.map(({ attempts }) => attempts[0].durationMs)).toEqual([1000, 1000, 1000, 1000]);
});
