import { createDecisions, createGate } from '@decisions/sdk';
import { toAiSdk } from '@decisions/sdk/ai';
import { describe, expect, test } from 'vitest';
import { collect } from '../../../tooling/kit/fake-clock';
import { failure, hosts, questions, state } from '../../../tooling/kit/fixtures';

const pin = { provider: 'jev' };

describe.each([{ region: 'eu' }, { zeroRetention: true }])('with %j', (privacy) => {
  const both = { ...pin, ...privacy };

  test.each([
    ['a pinned decision and the call', undefined, pin, privacy],
    ['the decision and a pinned call', undefined, privacy, pin],
    ['the defaults and a pinned decision', privacy, pin, {}],
    ['the defaults and a pinned call', privacy, {}, pin],
    ['the defaults and a call that repeats it beside its pin', privacy, {}, both],
    ['the call and a decision that repeats it beside its pin', undefined, both, privacy],
  ])('in %s, nothing is sent', async (_, defaults, declared, given) => {
    const { providers, contacted } = await hosts();
    const client = createDecisions({ providers, defaults });
    const decision = { name: 'triage', questions, ...declared };
    await client.definitions.push(decision);
    await client.definitions.publish('triage', 1);
    const errors = [
      await failure(client.run(decision, state, given)),
      await failure(client.run('triage', state, given)),
      (await collect(client.batch('triage', [state], given)))[0].error,
      await failure((async () => client.explain(decision, state, given))()),
    ];
    for (const error of errors) {
      expect(error).toMatchObject({ code: 'decision_rejected', message: expect.stringContaining('"auto"') });
    }
    expect(contacted()).toEqual([]);
  });

  test('a pin beside it wins, and a pin that meets it is followed', async () => {
    const { providers, contacted } = await hosts();
    const client = createDecisions({ providers });
    await client.ask({ state, questions, ...both });
    await client.run({ name: 'triage', questions, ...both }, state);
    await client.run({ name: 'triage', questions, ...both }, state, pin);
    expect(contacted()).toEqual(['jev', 'jev', 'jev']);
    await client.run({ name: 'triage', questions, ...privacy }, state, { provider: 'openai' });
    expect(contacted()).toEqual([privacy.region ?? 'openai']);
  });

  test('a gate on a pinned decision asks a person', async () => {
    const { providers, contacted } = await hosts();
    const client = createDecisions({ providers });
    await client.definitions.push({ name: 'risk', questions: { refund: questions.refund }, ...pin });
    await client.definitions.publish('risk', 1);
    const gate = createGate(client, { decision: 'risk', allowBelow: 0.1, denyAbove: 0.9, ...privacy });
    expect(await gate(state)).toMatchObject({ verdict: 'ask', error: { code: 'decision_rejected' } });
    expect(contacted()).toEqual([]);
  });

  test.each([
    [privacy, pin],
    [pin, privacy],
  ])("the AI SDK's settings %j and options %j are two layers", async (settings, decisions) => {
    const { providers, contacted } = await hosts();
    const call = toAiSdk(createDecisions({ providers }), settings).doDecide({
      state: [{ type: 'text', text: 'Hello' }],
      questions: { refund: { type: 'boolean', instructions: 'Is it so?' } },
      providerOptions: { decisions },
    });
    expect((await failure(call)).code).toBe('decision_rejected');
    expect(contacted()).toEqual([]);
  });
});
