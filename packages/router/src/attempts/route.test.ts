import { jev } from '@decisions/jev';
import { openai } from '@decisions/openai';
import { createRouter } from '@decisions/router';
import { describe, expect, test } from 'vitest';
import {
  custom,
  failure,
  hosts,
  image,
  jevReply,
  oddsReply,
  oneQuestion,
  request,
} from '../../../../tooling/kit/fixtures';
import { hang, reply } from '../../../../tooling/kit/test-server';

const combinations = [undefined, 'auto', 'jev', 'openai'].flatMap((provider) =>
  [undefined, 'jev', 'openai', 'none'].flatMap((fallback) =>
    [undefined, [image]].flatMap((images) =>
      [undefined, 'eu'].flatMap((region) =>
        [undefined, true].map((zeroRetention) => ({ provider, fallback, images, region, zeroRetention })),
      ),
    ),
  ),
);

/** The rules, written out for these two providers. */
function expected({ provider, fallback, images, region, zeroRetention }) {
  const pinned = provider === 'jev' || provider === 'openai';
  const needsOpenAI = Boolean(images || region || zeroRetention);
  const first = pinned ? provider : needsOpenAI ? 'openai' : 'jev';
  const other = first === 'jev' ? 'openai' : 'jev';
  const fallsBack = (fallback ?? (pinned ? 'none' : other)) === other && !(other === 'jev' && needsOpenAI);
  const server = (id) => (id === 'openai' && region ? 'eu' : id);
  const rule =
    (pinned && 'pinned') ||
    (images && 'images') ||
    (region && 'region') ||
    (zeroRetention && 'zero_retention') ||
    'default';
  return { first, other, rule, servers: fallsBack ? [server(first), server(other)] : [server(first)] };
}

test.each(combinations)(
  'provider $provider, fallback $fallback, images $images.length, region $region, retention $zeroRetention',
  async (options) => {
    const all = await hosts();
    const client = createRouter({ providers: all.providers });
    const call = { ...request, ...options };
    if (options.provider === 'jev' && options.images) {
      expect(await failure(client.ask(call))).toMatchObject({ code: 'decision_rejected', status: 422 });
      expect(all.contacted()).toEqual([]);
      return;
    }
    const { first, other, rule, servers } = expected(options);
    const explained = client.explain(call);
    expect([explained.provider, explained.rule, explained.fallback]).toEqual([first, rule, servers[1] && other]);
    expect(await client.ask(call)).toMatchObject({ provider: first, rule });
    expect(all.contacted()).toEqual([servers[0]]);

    all[servers[0]].handler = reply('', 503);
    const outcome = await client.ask(call).catch((error) => error);
    expect(outcome).toMatchObject(
      servers[1]
        ? { provider: other, rule: 'fallback', fallback: { from: first, reason: 'provider_error' } }
        : { code: 'decision_unavailable', provider: first, upstreamStatus: 503 },
    );
    expect(all.contacted()).toEqual(servers.toSorted((a, b) => Number(b === 'jev') - Number(a === 'jev')));
  },
);

describe('fallback', () => {
  test.each([401, 402, 403, 408, 429, 500, 503, 529])('follows HTTP %i', async (status) => {
    const { providers } = await hosts({ jev: reply('', status) });
    expect(await createRouter({ providers }).ask(request)).toMatchObject({ provider: 'openai', actions: 0.01 });
  });

  test.each([400, 404, 413, 422])('does not follow HTTP %i', async (status) => {
    const { providers, contacted } = await hosts({ jev: reply('', status) });
    const error = await failure(createRouter({ providers }).ask(request));
    expect(error).toMatchObject({ code: 'decision_rejected', provider: 'jev', upstreamStatus: status });
    expect(contacted()).toEqual(['jev']);
  });

  test('follows a missing key, and a fallback with no key leaves the first error standing', async () => {
    const { providers } = await hosts({ jev: hang });
    const result = await createRouter({ providers: [jev(), providers[1]] }).ask(request);
    expect(result.fallback).toEqual({ from: 'jev', reason: 'disabled' });
    const error = await failure(
      createRouter({ providers: [providers[0], openai()] }).ask({ ...request, timeoutMs: 100 }),
    );
    expect(error).toMatchObject({ code: 'decision_timeout', provider: 'jev' });
  });
});

describe('models', () => {
  test('a pinned version is sent, and a fallback uses its own default', async () => {
    const all = await hosts({ jev: reply('', 503) });
    await createRouter({ providers: all.providers }).ask({ ...request, model: 'jev-1.14.0' });
    expect([all.jev.requests[0].body.model, all.openai.requests[0].body.model]).toEqual(['jev-1.14.0', 'gpt-6-luna']);
  });

  test("the other provider's model is invalid, and an unknown one passes only on a custom host", async () => {
    const client = createRouter({ providers: (await hosts()).providers });
    await expect(client.ask({ ...request, model: 'gpt-6-luna' })).rejects.toThrow('Set provider to "openai"');
    expect(client.explain({ ...request, model: 'nimble' }).model).toBe('nimble');
    expect(client.explain({ ...request, provider: 'jev', model: 'gpt-oss:20b' }).model).toBe('gpt-oss:20b');
    expect(() => createRouter({ providers: [jev(), openai()] }).explain({ ...request, model: 'nimble' })).toThrow(
      "not one of jev's",
    );
  });
});

describe('policy', () => {
  test('routes every call, and no pin or for() loosens it', async () => {
    const { providers, contacted } = await hosts({ eu: reply('', 503) });
    const client = createRouter({ providers, policy: { region: 'eu' } }).for({
      agent: 'a',
      policy: { region: undefined },
    });
    expect(await failure(client.ask(request))).toMatchObject({ code: 'decision_unavailable' });
    for (const options of [{ provider: 'jev' }, { fallback: 'jev' }]) {
      expect(await failure(client.ask({ ...request, ...options }))).toMatchObject({ code: 'decision_rejected' });
    }
    expect(contacted()).toEqual(['eu']);
  });

  test.each([
    [{ zeroRetention: true }, { zeroRetention: false }],
    [{ zeroRetention: true }, { provider: 'jev' }],
    [{ providers: ['jev'] }, { provider: 'openai' }],
    [{ providers: ['jev'] }, { images: [image] }],
    [{ logState: 'summary' }, { logState: 'full' }],
  ])('%j rejects %j', async (policy, options) => {
    const { providers, contacted } = await hosts();
    const loosened = { zeroRetention: false, providers: ['jev', 'openai'], logState: 'full' };
    const client = createRouter({ providers }).for({ policy }).for({ policy: loosened });
    expect(await failure(client.ask({ ...request, ...options }))).toMatchObject({ code: 'decision_rejected' });
    expect(contacted()).toEqual([]);
  });

  test('does not reach the client that it came from', async () => {
    const client = createRouter({ providers: (await hosts({ jev: reply(jevReply) })).providers });
    client.for({ policy: { region: 'eu' } });
    expect((await client.ask(request)).provider).toBe('jev');
  });
});

test('a tenant that is missing is an error, not the outer one', () => {
  expect(() => createRouter({ providers: [jev(), openai()] }).for({ org: undefined })).toThrow(
    'options.org is undefined',
  );
});

test('auto takes the first provider whose abilities fit', async () => {
  const yesNoOnly = { ...custom('mine', async () => oddsReply()), abilities: { questions: ['odds'] } };
  const client = createRouter({ providers: [yesNoOnly, ...(await hosts()).providers] });
  expect(await client.ask(oneQuestion)).toMatchObject({ provider: 'mine', rule: 'default' });
  expect(client.explain(request)).toEqual({
    provider: 'jev',
    model: 'jev-latest',
    rule: 'default',
    fallback: 'openai',
    zeroRetention: false,
  });
});
