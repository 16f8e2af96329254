import { jev } from '@decisions/jev';
import { openai } from '@decisions/openai';
import { parseInput, providerSchema } from '@decisions/protocol/internal';
import { createRouter } from '@decisions/router';
import { expect, test, vi } from 'vitest';
import { request } from '../../../tooling/kit/fixtures';
import { closedUrl, hang, serve } from '../../../tooling/kit/test-server';

const baseUrl = `${await closedUrl()}/v1`;

test.for([
  ['no key', jev({ apiKey: '' }), undefined, 'jev is switched off: its apiKey is empty.'],
  ['a bad URL', jev({ id: 'mine', baseUrl: 'nowhere' }), undefined, 'mine is switched off: its URL must be'],
  ['a bad header', openai({ baseUrl, apiKey: 'k', project: 'a\nb' }), undefined, 'its openai-project holds'],
  ['no EU base', openai({ baseUrl, apiKey: 'k' }), 'eu', 'set OPENAI_EU_BASE_URL'],
  ['only an EU key', openai({ apiKey: '', euBaseUrl: baseUrl, euApiKey: 'k' }), undefined, 'is empty'],
])('with %s, whyDisabled gives the message that decide fails with', async ([, provider, region, part]) => {
  const message = provider.whyDisabled({ region });
  expect(message).toContain(part);
  await expect(provider.decide({ ...request, region })).rejects.toMatchObject({ code: 'decision_disabled', message });
});

test('whyDisabled is undefined wherever a call can be sent', () => {
  expect(jev({ baseUrl }).whyDisabled({})).toBeUndefined();
  expect(openai({ baseUrl, apiKey: 'k' }).whyDisabled({})).toBeUndefined();
  expect(openai({ apiKey: '', euBaseUrl: baseUrl, euApiKey: 'k' }).whyDisabled({ region: 'eu' })).toBeUndefined();
});

test.for([jev, openai])('a provider with no key is not switched off once its decide is replaced', (create) => {
  const provider = create({ apiKey: '' });
  expect({ ...provider }.whyDisabled({})).toContain('switched off');
  expect({ ...provider, decide: vi.fn() }.whyDisabled({})).toBeUndefined();
  vi.spyOn(provider, 'decide');
  expect(provider.whyDisabled({})).toBeUndefined();
});

test('whyDisabled must be a function', () => {
  expect(() => parseInput(providerSchema, { ...jev(), whyDisabled: 'no key' })).toThrow(
    'whyDisabled must be a function',
  );
});

test("a direct caller's timeoutMs is enforced, even beside a signal that never aborts", async () => {
  const provider = jev({ baseUrl: (await serve(hang)).url });
  const options = { timeoutMs: 20, signal: new AbortController().signal };
  await expect(provider.decide(request, options)).rejects.toThrow('did not answer within 20 ms');
});

test.for([
  ['hands its options on whole', (options) => options],
  ['copies its options', (options) => ({ ...options })],
  ['copies their descriptors', (options) => Object.create(null, Object.getOwnPropertyDescriptors(options))],
  ['inherits from them', (options) => Object.create(options)],
  ['puts a proxy around them', (options) => new Proxy(options, {})],
])('a timeout ends every request of a wrapper that %s', async ([, pass]) => {
  let closed = 0;
  const { url } = await serve((response) => response.on('close', () => closed++));
  const inner = jev({ baseUrl: url });
  const decide = (asked, options) => Promise.any([1, 2].map(() => inner.decide(asked, pass(options))));
  const client = createRouter({ providers: [{ ...inner, decide }] });
  await expect(client.ask({ ...request, timeoutMs: 1000 })).rejects.toMatchObject({ code: 'decision_timeout' });
  await vi.waitFor(() => expect(closed).toBe(2), 10_000);
});

test.for([
  ['a copy', (options, signal) => ({ ...options, signal })],
  ['the same object', (options, signal) => Object.assign(options, { signal })],
  ['a proxy', (options, signal) => new Proxy(options, { get: (to, key) => (key === 'signal' ? signal : to[key]) })],
])("a wrapper's own signal, in %s, takes the place of the client's", async ([, replace]) => {
  const mine = new AbortController();
  const inner = jev({ baseUrl: (await serve(() => mine.abort('mine'))).url });
  const reasons = [];
  const decide = (asked, options) =>
    inner.decide(asked, replace(options, mine.signal)).catch((reason) => reasons.push(reason));
  await createRouter({ providers: [{ ...inner, decide }] })
    .ask(request)
    .catch(() => {});
  expect(reasons).toEqual(['mine']);
});

test('a signal that is first read after the timeout has aborted', async () => {
  const decide = vi.fn(() => new Promise(() => {}));
  const client = createRouter({ providers: [{ ...jev({ baseUrl }), decide }] });
  await expect(client.ask({ ...request, timeoutMs: 100 })).rejects.toMatchObject({ code: 'decision_timeout' });
  expect(decide.mock.calls[0][1].signal).toMatchObject({ aborted: true, reason: { code: 'decision_timeout' } });
});
