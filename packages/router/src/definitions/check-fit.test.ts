import { createRouter, defineDecision } from '@decisions/router';
import { scripted } from '@decisions/testing';
import { expect, test } from 'vitest';
import { failure, questions } from '../../../../tooling/kit/fixtures';

const handle = defineDecision({ name: 'triage', questions, minConfidence: 0 });
const { refund, team, mood } = questions;

async function withStored(stored) {
  const provider = scripted({}, { price: { actions: 1 } });
  const client = createRouter({ providers: [provider] });
  await client.definitions.push({ name: 'triage', questions: stored });
  await client.definitions.publish('triage', 1);
  return { client, provider };
}

test('runs the stored wording and options, which may add a question or reorder options', async () => {
  const reworded = { ...team, instructions: 'Whose?', options: { sales: null, tech: null, billing: null } };
  const { client, provider } = await withStored({ ...questions, team: reworded, added: refund });
  const result = await client.run(handle, 'text', { stored: true });
  expect(result).toMatchObject({ decisionVersion: 1, answers: { team: { uncertain: true } } });
  for await (const item of client.batch(handle, ['text'], { stored: true }))
    expect(item.result.decisionVersion).toBe(1);
  expect(provider.requests.map(({ questions }) => questions.team.instructions)).toEqual(['Whose?', 'Whose?']);
});

test.each([
  [{ refund, mood, group: team }, 'team is missing'],
  [{ ...questions, refund: mood }, 'refund is of the kind score, not odds'],
  [{ ...questions, team: { ...team, options: { billing: null, tech: null } } }, 'team lacks the label sales'],
  [{ ...questions, team: { ...team, options: { ...team.options, legal: null } } }, 'team has the new label legal'],
  [{ ...questions, mood: { ...mood, levels: mood.levels.toReversed() } }, 'mood has its levels in another order'],
])('refuses a version that does not fit, before anyone is asked (%#)', async (stored, problem) => {
  const { client, provider } = await withStored(stored);
  const expected = { code: 'decision_invalid', message: expect.stringContaining(problem) };
  expect(await failure(client.run(handle, 'text', { stored: true }))).toMatchObject(expected);
  expect(await failure(client.batch(handle, ['text'], { stored: true }).next())).toMatchObject(expected);
  expect(provider.requests).toEqual([]);
});

test('never runs the handle in place of a version that is not there', async () => {
  const client = createRouter({ providers: [scripted()] });
  expect((await failure(client.run(handle, 'text', { stored: true }))).code).toBe('decision_not_found');
});
