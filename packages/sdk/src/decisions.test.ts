import { createDecisions, Decisions } from '@decisions/sdk';
import { describe, expect, test, vi } from 'vitest';
import { failure, hosts, request } from '../../../tooling/kit/fixtures';
import { runScript } from '../../../tooling/kit/run-node';

test('with no keys, the error names the variables', async () => {
  const error = await failure(Decisions.ask(request));
  expect(error).toMatchObject({
    code: 'decision_disabled',
    message: expect.stringMatching(/TYPESAFE_API_KEY.*OPENAI_API_KEY/),
  });
});

test('the built SDK configures itself from the environment on first use, and lets the process end', async () => {
  const { jev } = await hosts();
  const { stdout, code } = await runScript(`
    import { Decisions } from '@decisions/sdk';
    process.env.TYPESAFE_BASE_URL = '${jev.url}';
    console.log((await Decisions.ask(${JSON.stringify(request)})).answers.team.choice);
  `);
  expect([stdout, code]).toEqual(['billing\n', 0]);
});

test.each([
  ['platform/main', { org: 'platform', agent: 'main' }],
  ['platform', { org: 'platform', agent: 'default' }],
])('DECISIONS_DEFINITIONS_FROM=%s names the owner of shared decisions', async (text, from) => {
  vi.stubEnv('DECISIONS_DEFINITIONS_FROM', text);
  const client = createDecisions();
  await client.for(from).definitions.push({ name: 'triage', questions: request.questions });
  expect((await client.definitions.get('triage', 1)).from).toEqual(from);
  vi.stubEnv('DECISIONS_DEFINITIONS_FROM', 'a/b/c');
  expect(() => createDecisions()).toThrow('must be ORG/AGENT');
});

describe('a process that ends by itself with rows pending', () => {
  const script = (failures: number) => `
    import { createDecisions, memoryStore } from '@decisions/sdk';
    const store = memoryStore();
    let failures = ${failures};
    const record = (entries) => failures-- > 0 ? Promise.reject(new Error('Down')) : store.record(entries).finally(() => console.log(entries.length));
    const decide = async () => ({ answers: { answer: { value: { type: 'odds', odds: 0.5 } } } });
    const providers = [{ id: 'mine', models: [], price: { actions: 1 }, abilities: { questions: ['odds'] }, decide }];
    const client = createDecisions({ providers, store: { ...store, record }, onError() {} });
    for (const _ of [1, 2, 3]) await client.ask('text', client.odds('Is it so?'));`;

  test('tries once more', async () => {
    const { stdout, stderr } = await runScript(script(1));
    expect([stdout.split('\n').reduce((total, count) => total + Number(count), 0), stderr]).toEqual([3, '']);
  });

  test('and then says how many are lost', async () => {
    expect((await runScript(script(1e9))).stderr).toMatch(/3 log rows are lost, 3 of them with a charge.*Down\n$/);
  });
});
