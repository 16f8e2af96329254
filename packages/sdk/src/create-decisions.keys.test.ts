// Every request here ends in an injected `fetch`, so no host is contacted.
import { createDecisions, jev, openai } from '@decisions/sdk';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { failure, jevReply, openaiReply, request } from '../../../tooling/kit/fixtures';

const OTHER = 'https://other.test/v1';
const GATEWAY = 'https://gateway.test/acme/v1';
const EU_GATEWAY = 'https://eu.gateway.test/v1';
const inEu = { ...request, region: 'eu' } as const;

let sent: Record<string, string>[];
const fetch = async (url, init) => {
  sent.push(Object.fromEntries(new Headers(init.headers)));
  return Response.json(String(url).includes('/decisions') ? openaiReply : jevReply);
};
const stubEnv = (variables) => {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
};

beforeEach(() => {
  sent = [];
  stubEnv({
    TYPESAFE_API_KEY: 'env-typesafe',
    OPENAI_API_KEY: 'env-openai',
    OPENAI_ORG_ID: 'env-org',
    OPENAI_PROJECT_ID: 'env-project',
    OPENAI_CUSTOM_HEADERS: 'X-Secret: env-hush',
  });
});

const lookAlikes = (host: string): string[] => [
  OTHER,
  `http://${host}/v1`,
  `https://${host}:8443/v1`,
  `https://${host}.other.test/v1`,
  `https://not${host}/v1`,
  `https://other.test/${host}/v1`,
  `https://other.test/v1?to=https://${host}/`,
  `https://other.test\\@${host}/v1`,
];
const BESIDE_GATEWAY = [
  OTHER,
  'http://gateway.test/acme/v1',
  'https://gateway.test:8443/acme/v1',
  'https://gateway.test/rival/v1',
  'https://gateway.test/acme2/v1',
  'https://gateway.test/acme/v1/../../rival/v1',
];

describe('jev()', () => {
  test.each([...lookAlikes('api.typesafe.ai'), ...BESIDE_GATEWAY])('sends %s no key', async (address) => {
    stubEnv({ TYPESAFE_BASE_URL: GATEWAY });
    await jev({ baseUrl: address, fetch }).decide(request);
    await jev({ url: address, fetch }).decide(request);
    expect(sent.map(({ authorization }) => authorization)).toEqual([undefined, undefined]);
  });

  test.each([
    {},
    { baseUrl: 'https://GATEWAY.test:443/acme/' },
    { url: 'https://gateway.test/acme/alpha' },
    { baseUrl: 'https://api.typesafe.ai' },
    { url: 'https://API.typesafe.ai:443/v2/systemone' },
  ])('sends the key with %j', async (options) => {
    stubEnv({ TYPESAFE_BASE_URL: GATEWAY });
    await jev({ ...options, fetch }).decide(request);
    expect(sent).toMatchObject([{ authorization: 'Bearer env-typesafe' }]);
  });

  test.each([401, 403])('names the remedy when a host that got no key answers %i', async (status) => {
    const refuse = async () => Response.json({ error: 'Who are you?' }, { status });
    const messageWith = async (options) => (await failure(jev({ ...options, fetch: refuse }).decide(request))).message;
    expect(await messageWith({ baseUrl: OTHER })).toMatch(/Who are you\? .*TYPESAFE_API_KEY.*Pass apiKey/);
    expect(await messageWith({ baseUrl: OTHER, apiKey: 'own' })).not.toContain('apiKey');
    expect(await messageWith({})).not.toContain('apiKey');
  });
});

describe('openai()', () => {
  test.each([
    ...lookAlikes('api.openai.com').map((address) => [address, undefined]),
    ...BESIDE_GATEWAY.map((address) => [address, GATEWAY]),
  ])('sends %s nothing from the environment', async (address, named) => {
    stubEnv({ OPENAI_BASE_URL: named, OPENAI_EU_API_KEY: 'env-eu' });
    expect(await failure(openai({ baseUrl: address, fetch }).decide(request))).toMatchObject({
      code: 'decision_disabled',
      message: expect.stringContaining('Pass apiKey'),
    });
    expect((await failure(openai({ euBaseUrl: address, fetch }).decide(inEu))).message).toContain('Pass euApiKey');
    await openai({ baseUrl: address, apiKey: 'own', fetch }).decide(request);
    await openai({ euBaseUrl: address, euApiKey: 'own', fetch }).decide(inEu);
    expect(sent.map(({ authorization }) => authorization)).toEqual(['Bearer own', 'Bearer own']);
    expect(JSON.stringify(sent)).not.toContain('env-');
  });

  test.each([
    [{}, undefined],
    [{ baseUrl: 'https://US.api.openai.com:443/v1' }, undefined],
    [{}, GATEWAY],
    [{ baseUrl: `${GATEWAY}/?deployment=a` }, GATEWAY],
  ])('with %j and the base %s sends the key, account and headers', async (options, named) => {
    stubEnv({ OPENAI_BASE_URL: named });
    await openai({ ...options, fetch }).decide(request);
    const account = { 'openai-organization': 'env-org', 'openai-project': 'env-project' };
    expect(sent).toMatchObject([{ authorization: 'Bearer env-openai', 'x-secret': 'env-hush', ...account }]);
  });

  test("the EU key goes to OpenAI and to the environment's EU base, and not to its main base", async () => {
    stubEnv({ OPENAI_EU_API_KEY: 'env-eu' });
    await openai({ fetch }).decide(inEu);
    stubEnv({ OPENAI_BASE_URL: GATEWAY, OPENAI_EU_BASE_URL: EU_GATEWAY });
    await openai({ fetch }).decide(inEu);
    await openai({ euBaseUrl: GATEWAY, fetch }).decide(inEu);
    expect(sent.map(({ authorization }) => authorization)).toEqual([
      'Bearer env-eu',
      'Bearer env-eu',
      'Bearer env-openai',
    ]);
  });

  test("an Authorization line in the environment does not replace a provider's own EU key", async () => {
    stubEnv({ OPENAI_CUSTOM_HEADERS: 'Authorization: Basic env-basic' });
    await openai({ euApiKey: 'own', fetch }).decide(inEu);
    expect(sent).toMatchObject([{ authorization: 'Bearer own' }]);
  });
});

describe('zero retention', () => {
  const TOLD = { OPENAI_ZERO_RETENTION: '1' };
  const outcomes = (options, region?: 'eu') => {
    const client = createDecisions({ providers: [openai({ apiKey: 'own', fetch, ...options })] });
    const calls = [
      client.ask({ ...request, region, zeroRetention: true }),
      client.for({ policy: { zeroRetention: true } }).ask({ ...request, region }),
    ];
    return Promise.all(calls.map((call) => call.then(({ provider }) => provider).catch(({ code }) => code)));
  };

  test.each([
    ...lookAlikes('api.openai.com').map((baseUrl) => [{ baseUrl }, {}, undefined]),
    [{}, { OPENAI_BASE_URL: GATEWAY }, undefined],
    [{}, { OPENAI_BASE_URL: GATEWAY, OPENAI_ZERO_RETENTION: '0' }, undefined],
    [{ baseUrl: OTHER }, { OPENAI_BASE_URL: GATEWAY, ...TOLD }, undefined],
    [{ zeroRetention: false }, TOLD, undefined],
    [{ euBaseUrl: OTHER }, {}, 'eu'],
    [{}, { OPENAI_EU_BASE_URL: EU_GATEWAY }, 'eu'],
    [{ euBaseUrl: OTHER }, { OPENAI_BASE_URL: GATEWAY, ...TOLD }, 'eu'],
  ])('is refused with %j and %j', async (options, variables, region) => {
    stubEnv(variables);
    expect([await outcomes(options, region), sent]).toEqual([['decision_rejected', 'decision_rejected'], []]);
  });

  test.each([
    [{}, {}, undefined],
    [{}, {}, 'eu'],
    [{ baseUrl: 'https://us.api.openai.com/v1' }, {}, undefined],
    [{ baseUrl: OTHER, zeroRetention: true }, {}, undefined],
    [{ baseUrl: OTHER }, TOLD, undefined],
    [{}, { OPENAI_BASE_URL: GATEWAY, ...TOLD }, undefined],
    [{}, { OPENAI_BASE_URL: GATEWAY, OPENAI_EU_BASE_URL: EU_GATEWAY, ...TOLD }, 'eu'],
  ])('is offered with %j and %j', async (options, variables, region) => {
    stubEnv(variables);
    expect(await outcomes(options, region)).toEqual(['openai', 'openai']);
  });

  test('must be a boolean', () => {
    expect(() => openai({ zeroRetention: 'false' })).toThrow('zeroRetention must be true or false');
  });
});
