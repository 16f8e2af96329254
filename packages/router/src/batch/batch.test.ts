import { DecisionError } from '@decisions/protocol';
import { createRouter, defineDecision } from '@decisions/router';
import { afterEach, expect, test, vi } from 'vitest';
import { custom, hosts, jevReply, oddsReply, oneQuestion, questions } from '../../../../tooling/kit/fixtures';
import { reply } from '../../../../tooling/kit/test-server';

const decision = defineDecision({ name: 'spam', questions: oneQuestion.questions });
const triage = defineDecision({ name: 'triage', questions });
const states = (count: number) => Array.from({ length: count }, (_, index) => `${index}`);

afterEach(() => vi.useRealTimers());

async function drain(items: AsyncIterable<unknown>) {
  const all = [];
  try {
    for await (const item of items) all.push(item);
    return { all };
  } catch (error) {
    return { all, error };
  }
}

test('yields in input order with bounded concurrency, and an error for a row', async () => {
  let [running, most] = [0, 0];
  const uneven = custom('uneven', async ({ state }) => {
    most = Math.max(most, ++running);
    await new Promise((resolve) => setTimeout(resolve, (Number(state) * 7) % 11));
    running--;
    return oddsReply(Number(state) / 100);
  });
  const input = [...states(50), new Map(), '51'];
  const { all } = await drain(createRouter({ providers: [uneven] }).batch(decision, input, { concurrency: 3 }));
  expect(all.map(({ index, state }) => [index, state])).toEqual([...input.entries()]);
  expect(all.map(({ result, error }) => result?.answers.yes.odds ?? error.code)).toEqual(
    input.map((state, at) => (at === 50 ? 'decision_invalid' : Number(state) / 100)),
  );
  expect(most).toBe(3);
});

test('reads an endless source only a little ahead, and closes it when the loop is left', async () => {
  let [read, closed] = [0, false];
  async function* endless() {
    try {
      for (;;) yield `${read++}`;
    } finally {
      closed = true;
    }
  }
  for await (const { index } of createRouter({ providers: [custom('mine', async () => oddsReply())] }).batch(
    decision,
    endless(),
    { concurrency: 2 },
  )) {
    if (index === 20) break;
  }
  await vi.waitUntil(() => closed);
  expect(read).toBeLessThanOrEqual(30);
});

test("yields while the source is silent, ends on the signal, and passes on the source's own failure", async () => {
  const client = createRouter({ providers: [custom('mine', async () => oddsReply())] });
  async function* then(next: () => Promise<unknown>) {
    yield 'first';
    await next();
  }
  const controller = new AbortController();
  const items = client.batch(
    decision,
    then(() => new Promise(() => {})),
    { signal: controller.signal },
  );
  expect((await items.next()).value.state).toBe('first');
  controller.abort('enough');
  await expect(items.next()).rejects.toBe('enough');
  expect(
    await drain(
      client.batch(
        decision,
        then(() => Promise.reject('torn')),
      ),
    ),
  ).toMatchObject({ all: [{ index: 0 }], error: 'torn' });
  expect((await drain(client.batch(decision, 'one string'))).error).toMatchObject({ code: 'decision_invalid' });
});

test.each([
  ['with no fallbacks', () => false, 10],
  ['when some calls fall back', (text: string) => /"\d*[05]"/.test(text), undefined],
])('a budget is spent and never exceeded, %s', async (_, fails, answered) => {
  const { providers } = await hosts({
    jev: (response, { body }) => reply(jevReply, fails(JSON.stringify(body.state)) ? 503 : 200)(response),
  });
  const client = createRouter({ providers });
  await client.credits.add(1);
  const { all, error } = await drain(client.batch(triage, states(100), { budgetActions: 0.05, concurrency: 16 }));
  expect(error).toMatchObject({ code: 'decision_insufficient_credits', message: expect.stringContaining('budget') });
  expect([0.95, 0.955]).toContain(await client.credits.balance());
  const results = all.flatMap(({ result }) => result ?? []);
  expect(results.reduce((total, { actions }) => total + actions, 0)).toBeCloseTo(
    1 - (await client.credits.balance()),
    9,
  );
  if (answered) expect(results).toHaveLength(answered);
});

test('a budget that can pay for the first provider but not its fallback ends the batch', async () => {
  const client = createRouter({ providers: (await hosts({ jev: reply('', 503) })).providers });
  const { all, error } = await drain(client.batch(triage, states(50), { budgetActions: 0.025, concurrency: 1 }));
  expect(error).toMatchObject({ code: 'decision_insufficient_credits' });
  expect(all.map(({ result, error }) => result?.provider ?? error.code)).toEqual(['openai', 'openai', error.code]);
});

test.each([{}, { 'retry-after-ms': '30' }])(
  '429s with %j are waited out: no row lost, none moved, one log row each',
  async (headers) => {
    let count = 0;
    const all = await hosts({ jev: (response) => reply(jevReply, count++ % 20 < 8 ? 429 : 200, headers)(response) });
    const client = createRouter({ providers: all.providers });
    const items = (await drain(client.batch(triage, states(30)))).all;
    expect(items.map(({ result }) => result?.provider)).toEqual(Array(30).fill('jev'));
    expect([all.openai.requests.length, (await client.logs.list()).rows.length]).toEqual([0, 30]);
  },
);

test('a wait of hours ends the batch, and does not fall back', async () => {
  const all = await hosts({ jev: reply('', 429, { 'retry-after': '7200' }) });
  const { error } = await drain(createRouter({ providers: all.providers }).batch(triage, states(100)));
  expect(error).toBeInstanceOf(DecisionError);
  expect([error.retryAfterMs, all.openai.requests.length]).toEqual([7_200_000, 0]);
});

test('requests are spaced by the rate limit', async () => {
  vi.useFakeTimers();
  const times: number[] = [];
  const clocked = custom('clocked', async () => times.push(performance.now()) && oddsReply());
  const done = drain(createRouter({ providers: [clocked] }).batch(decision, states(5), { requestsPerSecond: 4 }));
  await vi.advanceTimersByTimeAsync(2000);
  await done;
  expect(times.map((time) => time - times[0])).toEqual([0, 250, 500, 750, 1000]);
});

test('a provider with no key uses up no turns after its first', async () => {
  vi.useFakeTimers();
  const times: number[] = [];
  const off = custom('off', () => Promise.reject(new DecisionError('decision_disabled', 'No key.')));
  const clocked = custom('clocked', async () => {
    times.push(performance.now());
    return oddsReply();
  });
  const options = { requestsPerSecond: 4, concurrency: 1 };
  const done = drain(createRouter({ providers: [off, clocked] }).batch(decision, states(3), options));
  await vi.advanceTimersByTimeAsync(2000);
  await done;
  expect(times.map((time) => time - times[0])).toEqual([0, 250, 500]);
});

test('each row can have its own subject, by which it is erased', async () => {
  const client = createRouter({ providers: [custom('a', async () => oddsReply())] });
  const states = [{ user: 'ann' }, { user: 'bo' }, {}, { user: '' }];
  const items = [];
  for await (const item of client.batch(decision, states, { subject: ({ user }) => user })) items.push(item);
  expect(items.map(({ error }) => error?.message)).toEqual([
    ...Array(3).fill(undefined),
    'options.subject must not be empty.',
  ]);
  expect(await client.logs.erase({ subject: 'ann' })).toBe(1);
  expect(await client.reviews.get(items[0].result.decisionId)).toMatchObject({ erased: true });
  expect(await client.reviews.get(items[1].result.decisionId)).toMatchObject({ subject: 'bo' });
});

test.each([1, 4].flatMap((concurrency) => [0, 5].map((delayMs) => [concurrency, delayMs])))(
  'a batch that stops yields every input that it took (concurrency %i, source delay %i)',
  async (concurrency, delayMs) => {
    let taken = 0;
    async function* source() {
      for (;;) {
        if (delayMs) await new Promise((resolve) => setTimeout(resolve, delayMs));
        yield `${taken++}`;
      }
    }
    const client = createRouter({ providers: [custom('a', async () => oddsReply())] });
    const { all, error } = await drain(client.batch(decision, source(), { concurrency, budgetActions: 0.006 }));
    expect([error.code, all.filter(({ result }) => result).length]).toEqual(['decision_insufficient_credits', 3]);
    await new Promise((resolve) => setTimeout(resolve, 4 * delayMs));
    expect(all).toHaveLength(taken);
    expect(taken).toBeLessThanOrEqual(3 + concurrency);
  },
);
