import { createRouter, defineDecision, memoryStore } from '@decisions/router';
import { afterEach, expect, test, vi } from 'vitest';
import {
  custom,
  failure,
  hosts,
  image,
  oddsReply,
  oneQuestion,
  questions,
  state,
} from '../../../../tooling/kit/fixtures';

const providers = [custom('mine', async () => oddsReply())];

afterEach(() => vi.useRealTimers());

test('a handle runs as declared, unless an option is set', async () => {
  const client = createRouter({ providers: (await hosts()).providers });
  const triage = defineDecision({ name: 'triage', questions, provider: 'openai', model: 'gpt-6-luna' });
  expect(await client.run(triage, state, { provider: undefined })).toMatchObject({
    provider: 'openai',
    decisionName: 'triage',
  });
  expect((await client.run(triage, state, { provider: 'jev' })).provider).toBe('jev');
  expect(client.explain(triage, state, { images: [image] })).toMatchObject({ provider: 'openai', rule: 'pinned' });
  expect(() => defineDecision({ name: 'bad', questions: {} })).toThrow('questions must not be empty');
});

test('a name runs the published version of this agent only', async () => {
  const client = createRouter({ providers });
  const spam = { name: 'spam', questions: oneQuestion.questions };
  expect(await client.definitions.push(spam)).toEqual({ name: 'spam', version: 1, created: true });
  expect(await client.definitions.push({ questions: spam.questions, name: 'spam' })).toMatchObject({
    version: 1,
    created: false,
  });
  expect(await failure(client.run('spam', 'text'))).toMatchObject({ code: 'decision_not_found', status: 404 });

  await client.definitions.push({ ...spam, minConfidence: 0.9, timeoutMs: Number.POSITIVE_INFINITY });
  for (const version of [2, 1]) {
    await client.definitions.publish('spam', version);
    expect((await client.run('spam', 'text')).decisionVersion).toBe(version);
  }
  expect((await client.run('spam', 'text', { version: 2 })).decisionVersion).toBe(2);
  expect((await client.logs.list({ decisionName: 'spam', limit: 1 })).rows).toMatchObject([{ decisionVersion: 2 }]);
  await expect(client.definitions.publish('spam', 3)).rejects.toMatchObject({ code: 'decision_not_found' });
  await expect(client.for({ agent: 'other' }).run('spam', 'text')).rejects.toMatchObject({
    code: 'decision_not_found',
  });
});

test('state is taken when run is called, not when the definition arrives', async () => {
  const client = createRouter({ providers: [custom('echo', async ({ state }) => oddsReply(state.odds))] });
  await client.definitions.push({ name: 'echo', questions: oneQuestion.questions });
  await client.definitions.publish('echo', 1);
  const reused = { odds: 0.1 };
  const call = client.run('echo', reused);
  reused.odds = 0.9;
  expect((await call).answers.yes.odds).toBe(0.1);
});

test('in an outage a name runs its last known version, and one that was never read fails', async () => {
  vi.useFakeTimers();
  const store = memoryStore();
  const onError = vi.fn();
  const client = createRouter({ providers, store, onError });
  for (const name of ['known', 'unread']) {
    await client.definitions.push({ name, questions: oneQuestion.questions });
    await client.definitions.publish(name, 1);
  }
  await client.run('known', 'text');

  vi.spyOn(store, 'readDefinition').mockRejectedValue(new Error('Down'));
  for (const reports of [1, 2]) {
    vi.advanceTimersByTime(60_000);
    expect((await client.run('known', 'text')).decisionVersion).toBe(1);
    expect(onError).toHaveBeenCalledTimes(reports);
  }
  expect(onError.mock.lastCall[0].message).toContain('version 1 is still used');
  expect(await failure(client.run('unread', 'text'))).toMatchObject({ code: 'decision_unavailable' });
});
