import { parseRequest, questionSchema } from '@decisions/protocol';
import { createDecisions, createGate, defineDecision } from '@decisions/sdk';
import { scripted } from '@decisions/sdk/testing';
import { expect, test } from 'vitest';

const cutOffs = { allowBelow: 0.1, denyAbove: 0.9 };
const request = parseRequest({
  state: 'You billed me twice.',
  questions: {
    team: { type: 'choice', instructions: { ask: 'Who?' }, options: { billing: { covers: ['refunds'] }, tech: null } },
    size: { type: 'score', instructions: ['Size?'], levels: ['small', { label: 'large', description: { over: 9 } }] },
    spam: { type: 'odds', instructions: { ask: 'Spam?' }, criteria: { yes: ['prizes'] } },
  },
});

test('structured questions reach the provider unchanged, by every way of asking', async () => {
  const provider = scripted({ team: 'billing', size: 'large', spam: 0.05, answer: 0.05 });
  const client = createDecisions({ providers: [provider] });
  const { state, questions } = request;
  const decision = defineDecision({ name: 'triage', questions });
  await client.definitions.publish('triage', (await client.definitions.push(decision)).version);

  const results = [await client.ask(request), await client.run(decision, state), await client.run('triage', state)];
  const answers = { team: { choice: 'billing' }, size: { level: 'large' }, spam: { odds: 0.05 } };
  expect(results).toMatchObject([{ answers }, { answers }, { answers }]);
  for await (const item of client.batch(decision, [state])) expect(item.result).toMatchObject({ answers });
  expect([client.explain(request).provider, client.explain(decision, state).provider]).toEqual([
    'scripted',
    'scripted',
  ]);

  const question = questionSchema.parse(questions.spam);
  expect(await client.ask(state, question)).toEqual({ type: 'odds', odds: 0.05 });
  expect((await createGate(client, { question, ...cutOffs })(state)).verdict).toBe('allow');
  expect(provider.requests.map((each) => each.questions)).toEqual([
    ...Array(4).fill(questions),
    ...Array(2).fill({ answer: question }),
  ]);
});

test('a question with no instructions is refused by name, before anyone is asked', async () => {
  const provider = scripted();
  const client = createDecisions({ providers: [provider] });
  const questions = { spam: questionSchema.parse({ type: 'odds', criteria: { yes: 'Spam' } }) };
  const message = 'questions.spam.instructions must not be empty.';
  await expect(client.ask({ state: 'text', questions })).rejects.toMatchObject({ code: 'decision_invalid', message });
  expect(() => defineDecision({ name: 'spam', questions })).toThrow(message);
  expect(provider.requests).toEqual([]);
});

test('a gate refuses a parsed question that turns out to be a choice', () => {
  const client = createDecisions({ providers: [scripted()] });
  const question = questionSchema.parse(request.questions.team);
  expect(() => createGate(client, { question, ...cutOffs })).toThrow(/options\.question\.type.*odds.*score/);
});
