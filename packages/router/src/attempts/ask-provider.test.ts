import { inspect } from 'node:util';
import { DecisionError } from '@decisions/protocol';
import { createRouter } from '@decisions/router';
import { expect, test } from 'vitest';
import { custom, failure, hosts, oneQuestion, request, state } from '../../../../tooling/kit/fixtures';
import { hang, reply, serve } from '../../../../tooling/kit/test-server';

test('a signal ends the call with its own reason, and with no fallback', async () => {
  const controller = new AbortController();
  const reason = new DecisionError('decision_timeout', 'Mine.');
  const { providers, contacted } = await hosts({ jev: () => controller.abort(reason) });
  const ask = () => createRouter({ providers }).ask({ ...request, signal: controller.signal });
  await expect(ask()).rejects.toBe(reason);
  expect(contacted()).toEqual(['jev']);
  await expect(ask()).rejects.toBe(reason);
  expect(contacted()).toEqual([]);
});

test('when both fail, the error tells both causes', async () => {
  const { providers } = await hosts({ jev: hang, openai: reply({ error: { message: 'Busy' } }, 503) });
  const error = await failure(createRouter({ providers }).ask({ ...request, timeoutMs: 500 }));
  expect(error).toMatchObject({
    code: 'decision_unavailable',
    status: 503,
    decisionId: expect.stringMatching(/^dec_/),
  });
  expect(error.message).toMatch(/jev did not answer within 500 ms.*Fallback: openai/);
});

test('a provider cannot change what answers are read against, or what the fallback is sent', async () => {
  const { providers, jev } = await hosts();
  const meddler = custom('meddler', async (sent) => {
    Reflect.set(sent.state, 'message', 'changed');
    sent.questions.mood.levels.sort();
  });
  const result = await createRouter({ providers: [meddler, providers[0]] }).ask(request);
  expect(Object.keys(result.answers.mood.probabilities)).toEqual(['calm', 'annoyed', 'angry']);
  expect(jev.requests[0].body.state).toEqual(state);
});

test("a custom provider's own error reaches nobody whole", async () => {
  const careless = custom('careless', (sent) => {
    throw Object.assign(new Error(`Cannot post ${JSON.stringify(sent.state)}`), { config: sent });
  });
  const error = await failure(createRouter({ providers: [careless] }).ask(request));
  expect(error).toMatchObject({ code: 'decision_unavailable', provider: 'careless' });
  expect(inspect(error, { depth: null })).not.toContain('kettle');
});

test('two failures name their providers and causes', async () => {
  const { url } = await serve((response) => response.destroy());
  const busy = custom('second', () => Promise.reject(new DecisionError('decision_unavailable', 'Busy.')));
  const client = createRouter({ providers: [custom('first', () => fetch(url)), busy] });
  expect((await failure(client.ask(oneQuestion))).message).toMatch(
    /^first failed. fetch failed \(\w+\).* Fallback: second: Busy.$/,
  );
});
