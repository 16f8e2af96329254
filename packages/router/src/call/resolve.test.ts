import { createRouter, memoryStore } from '@decisions/router';
import { expect, test } from 'vitest';
import { collect } from '../../../../tooling/kit/fake-clock';
import { custom, failure, oddsReply, oneQuestion } from '../../../../tooling/kit/fixtures';

const decision = { name: 'spam', questions: oneQuestion.questions };
const provider = custom('mine', async () => oddsReply());

test.each([
  ['is cut short', JSON.stringify(decision).slice(0, -9)],
  ['is not an object', 'null'],
  ['has a field from a later release', JSON.stringify({ ...decision, later: true })],
  ['has a question of a later kind', JSON.stringify({ ...decision, questions: { yes: { type: 'box' } } })],
])('a stored decision that %s is named, and is no fault of the caller', async (_, json) => {
  const store = memoryStore();
  const key = { org: 'default', agent: 'default', name: 'spam' };
  await store.pushDefinition(key, json);
  await store.publishDefinition(key, 1);
  const client = createRouter({ providers: [provider], store });
  for (const use of [
    () => client.run('spam', 'text'),
    () => client.run(decision, 'text', { stored: true }),
    () => collect(client.batch('spam', ['text'])),
    () => client.definitions.get('spam'),
  ]) {
    expect(await failure(use())).toMatchObject({
      code: 'decision_unavailable',
      message: expect.stringContaining('version 1 of "spam"'),
    });
  }
});

test("only what the caller passed makes a call decision_invalid, and a provider's fault costs no answer", async () => {
  const broken = () => {
    throw new Error('Broken');
  };
  let hasAnswered = false;
  const decide = async () => {
    hasAnswered = true;
    return oddsReply();
  };
  const fickle = Object.defineProperty({ ...provider, decide }, 'source', {
    get: () => (hasAnswered ? broken() : 'here'),
  });
  const client = createRouter({ providers: [fickle] });
  expect((await client.ask(oneQuestion)).attempts).toHaveLength(1);
  expect((await failure(client.ask(oneQuestion))).code).toBe('decision_unavailable');
  for (const call of [
    client.ask({ ...oneQuestion, state: { toJSON: broken } }),
    client.run('spam', { toJSON: broken }),
    client.run(Object.defineProperty({ ...decision }, 'name', { get: broken }), 'text'),
  ]) {
    expect((await failure(call)).code).toBe('decision_invalid');
  }
});
