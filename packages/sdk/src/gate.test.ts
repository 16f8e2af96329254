import { wordingOf } from '@decisions/router/internal';
import { createDecisions, createGate, Decisions, memoryStore } from '@decisions/sdk';
import { scripted } from '@decisions/sdk/testing';
import { describe, expect, test, vi } from 'vitest';
import { custom } from '../../../tooling/kit/fixtures';

const odds = { question: Decisions.odds('Could it destroy data?'), allowBelow: 0.2, denyAbove: 0.8 };
const rating = { question: Decisions.score('How risky?', ['none', 'some', 'grave']), allowBelow: 0.5, denyAbove: 1.5 };
const gateOver = (provider, options = odds) => createGate(createDecisions({ providers: [provider] }), options);

test.each(
  [
    [odds, 0, 'allow'],
    [odds, 0.19, 'allow'],
    [odds, 0.2, 'ask'],
    [odds, 0.8, 'ask'],
    [odds, 0.81, 'deny'],
    [odds, { refused: true }, 'ask'],
    [rating, 'none', 'allow'],
    [rating, { score: 0, confidence: 0.3 }, 'ask'],
    [rating, 'some', 'ask'],
    [rating, { score: 2, confidence: 0.3 }, 'deny'],
  ].map(([options, answer, verdict]) => [answer, verdict, options]),
)('%j gives %s', async (answer, verdict, options) => {
  expect(await gateOver(scripted({ answer }), options)({ tool: 'delete' })).toMatchObject({ verdict, answer: {} });
});

test.each([[''], [' \n'], [{}], [[]], [{ command: undefined }]])(
  'an empty state, %j, is never allowed',
  async (state) => {
    expect(await gateOver(scripted({ answer: 0 }))(state)).toMatchObject({ verdict: 'ask', because: ['answer'] });
  },
);

test('every failure gives ask, with its cause and its log row', async () => {
  const broke = createDecisions({ providers: [scripted({ answer: 0 }, { price: { actions: 1 } })] });
  await broke.credits.add(1);
  const metered = createGate(broke, { ...odds, name: 'tools' });
  expect((await metered('spends the last credit')).verdict).toBe('allow');
  const outcomes = await Promise.all([
    gateOver(scripted('outage'))('x'),
    gateOver(scripted('timeout'))('x'),
    gateOver(custom('broken', async () => ({ answers: { answer: { value: { type: 'odds', odds: -1 } } } })))('x'),
    gateOver(scripted({ answer: 0 }))('x'.repeat(200_000)),
    gateOver(scripted({ answer: 0 }))({ amount: 1n }),
    metered('x'),
  ]);
  expect(outcomes.map(({ verdict, error }) => `${verdict} ${error.code.slice(9)}`)).toEqual([
    'ask unavailable',
    'ask timeout',
    'ask unavailable',
    'ask invalid',
    'ask invalid',
    'ask insufficient_credits',
  ]);
  expect((await broke.logs.list({ decisionId: outcomes[5].decisionId })).rows).toMatchObject([
    { decisionName: 'tools' },
  ]);
});

test('a bare no has no odds to set against a cut-off', async () => {
  const provider = custom('bare', async () => ({ answers: { answer: { value: { type: 'boolean', value: false } } } }));
  const gate = gateOver({ ...provider, abilities: { questions: ['odds'], booleanAnswers: true } });
  expect(await gate('x')).toMatchObject({ verdict: 'ask', answer: { type: 'boolean', value: false } });
});

test('a misspelt option is not passed over', async () => {
  const { verdict, error } = await gateOver(scripted())('x', { image: [] });
  expect([verdict, error.message]).toEqual(['ask', expect.stringContaining('nearest known one is images')]);
});

test("the caller's own abort is thrown", async () => {
  await expect(gateOver(scripted())('x', { signal: AbortSignal.abort('stop') })).rejects.toBe('stop');
});

test.each([
  [{ allowBelow: 20, denyAbove: 80 }, 'options.allowBelow must be at most 1'],
  [{ minConfidence: 0.9 }, 'applies only to a rating'],
  [{ allowBelow: 0.9 }, 'options.denyAbove must be at least 0.9'],
  [{ denyAbove: undefined }, 'options.denyAbove is missing'],
  [{ allowBelow: Number.NaN }, 'options.allowBelow must be of type number'],
  [{ question: Decisions.choice('Which?', { a: null, b: null }) }, 'must be "odds" or "score"'],
  [{ timeout: 5 }, 'timeoutMs'],
])('a gate made with %j is refused at once', (change, message) => {
  expect(() => gateOver(scripted(), { ...odds, ...change })).toThrow(message);
});

test('a call cannot loosen its gate', async () => {
  const gate = gateOver(scripted({ answer: { score: 0, confidence: 0.1 } }), rating);
  expect((await gate('x', { minConfidence: 0 })).verdict).toBe('ask');
});

test("a stored gate follows each publish, and each tenant's row has the verdict and cut-offs", async () => {
  const provider = scripted(({ state }) => (state === 'fail' ? 'outage' : { risky: Number(state) }));
  const client = createDecisions({ providers: [provider], definitionsFrom: { org: 'default', agent: 'default' } });
  const publish = async (questions) =>
    client.definitions.publish('risk', (await client.definitions.push({ name: 'risk', questions })).version);
  const gate = createGate(client, { decision: 'risk', allowBelow: 0.2, denyAbove: 0.8 });
  expect(await gate('0')).toMatchObject({ verdict: 'ask', error: { code: 'decision_not_found' } });

  const risky = client.odds('Is it risky?');
  await publish({ risky });
  for (const [state, verdict] of Object.entries({ 0: 'allow', 0.5: 'ask', 1: 'deny', fail: 'ask' })) {
    const tenant = { org: `org-${state}` };
    const { decisionId, ...result } = await gate(state, { tenant, subject: 'ann' });
    expect(result.verdict).toBe(verdict);
    expect((await client.for(tenant).logs.list()).rows).toMatchObject([
      { decisionId, decisionVersion: 1, subject: 'ann', gate: { verdict, allowBelow: 0.2, denyAbove: 0.8 } },
    ]);
  }
  for (const tenant of [undefined, { org: undefined }]) {
    expect(await gate('0', { tenant })).toMatchObject({ verdict: 'ask', error: { code: 'decision_invalid' } });
  }
  for (const questions of [{ risky, other: risky }, { risky: client.choice('Which?', { a: null, b: null }) }]) {
    await publish(questions);
    expect(await gate('0')).toMatchObject({
      verdict: 'ask',
      error: { message: expect.stringContaining('one question') },
    });
  }
  expect(provider.requests).toHaveLength(4);
  expect(() => createGate(client)).toThrow('and then its options');
  expect(() => createGate(client, { decision: 'risk', allowBelow: 0.9, denyAbove: 0.1 })).toThrow('denyAbove');
  expect(() => createGate(client, { decision: 'risk', question: risky, allowBelow: 0, denyAbove: 1 })).toThrow(
    'question',
  );
});

describe('a stored gate whose question changes', () => {
  const scale = (...levels) => Decisions.score('How risky?', levels);
  const three = scale('none', 'some', 'grave');
  const safest = ({ questions: { risk } }) => ({ risk: risk.type === 'odds' ? 0.01 : risk.levels[0] });
  const publish = async (client, risk) =>
    client.definitions.publish('risk', (await client.definitions.push({ name: 'risk', questions: { risk } })).version);
  const options = { decision: 'risk', allowBelow: 0.5, denyAbove: 1 };

  test.each([
    ['from a rating to odds', three, odds.question],
    ['from odds to a rating', odds.question, three],
    ['to fewer levels', three, scale('none', 'grave')],
    ['to levels in reverse', three, scale('grave', 'some', 'none')],
    ['to other words, which may be in reverse', three, scale('Grave', 'some', 'None')],
  ])('%s asks, also after a restart, until it is rolled back or told the scale', async (_, before, after) => {
    const store = memoryStore();
    const start = () => createDecisions({ providers: [scripted(safest)], store });
    const client = start();
    const gate = createGate(client, options);
    await publish(client, before);
    await client.definitions.push({ name: 'risk', questions: { risk: after } });
    expect((await gate('x')).verdict).toBe('allow');
    await publish(client, after);
    for (const each of [gate, createGate(start(), options)]) {
      expect(await each('x')).toMatchObject({ verdict: 'ask', error: { message: expect.stringContaining('scale') } });
    }
    const told = createGate(client, { ...options, scale: after.levels ?? 'odds' });
    expect((await told('x')).verdict).toBe('allow');
    await client.definitions.publish('risk', 1);
    expect([(await gate('x')).verdict, (await told('x')).verdict]).toEqual(['allow', 'ask']);
  });

  test("follows a reworded question, but not a tenant's own scale", async () => {
    const definitionsFrom = { org: 'default', agent: 'default' };
    const client = createDecisions({ providers: [scripted(safest)], definitionsFrom });
    await publish(client, three);
    await publish(client, { ...three, instructions: 'How dangerous?' });
    await publish(client.for({ org: 'acme' }), odds.question);
    const gate = createGate(client, options);
    expect([(await gate('x')).verdict, (await gate('x', { tenant: { org: 'acme' } })).verdict]).toEqual([
      'allow',
      'ask',
    ]);
  });

  test("never reads a rating's cut-off as odds that allow everything", async () => {
    const client = createDecisions({ providers: [scripted({ risk: 0.93 })] });
    await publish(client, odds.question);
    expect((await createGate(client, { ...options, allowBelow: 1 })('x')).verdict).toBe('ask');
  });
});

describe('secrets', () => {
  const token = ['ghp', 'a1B2c3D4e5'.repeat(4).slice(0, 36)].join('_');
  const call = () => ({ tool: 'http', input: { url: 'postgres://app:hunter22@db/main', body: `rm -r ${token}` } });
  const SECRET = /hunter22|a1B2c3/;
  const everything = async (client) => {
    const { rows } = await client.logs.list();
    return JSON.stringify(await Promise.all(rows.map(({ decisionId }) => client.reviews.get(decisionId))));
  };

  test('in a gated call reach no provider, shadow or row, and the rest is still judged', async () => {
    const provider = scripted({ risk: 0 });
    const client = createDecisions({ providers: [provider], defaults: { logState: 'full', review: { auditRate: 1 } } });
    for (const text of ['Is it risky?', 'Is it dangerous?']) {
      await client.definitions.push({ name: 'risk', questions: { risk: client.odds(text) } });
    }
    await client.definitions.publish('risk', 1);
    await client.definitions.shadow('risk', 2, { share: 1 });
    const state = call();
    for (const decision of ['risk', 'absent']) {
      await createGate(client, { decision, allowBelow: 0.1, denyAbove: 0.9 })(state, { metadata: { token } });
    }
    await client.close();
    expect(state).toEqual(call());
    expect(provider.requests.map((request) => request.state.input.body)).toEqual(
      Array(2).fill('rm -r [masked GitHub token]'),
    );
    expect(JSON.stringify(provider.requests) + (await everything(client))).not.toMatch(SECRET);
  });

  test('are masked in any call that asks for it, and left in a gate that opts out', async () => {
    const provider = scripted({ answer: 0 });
    const client = createDecisions({ providers: [provider] });
    await client.ask(call(), odds.question, { maskSecrets: true });
    await client.ask(call(), odds.question);
    await createGate(client, { ...odds, maskSecrets: false })(call());
    await createGate(client, odds)(call());
    expect(provider.requests.map(({ state }) => SECRET.test(JSON.stringify(state)))).toEqual([
      false,
      true,
      true,
      false,
    ]);
  });
});

describe('a decision with cut-offs', () => {
  const questions = {
    destroys: Decisions.odds('Could it destroy data?'),
    leaks: Decisions.odds('Could it leak data?'),
  };
  const cutOffs = { destroys: { allowBelow: 0.1, denyAbove: 0.8 }, leaks: { allowBelow: 0.2, denyAbove: 0.9 } };
  const toolCall = { name: 'tool-call', questions, cutOffs };
  const echo = (options) => scripted(({ state }) => state, options);

  test.each([
    [{ destroys: 0.05, leaks: 0.15 }, 'allow', []],
    [{ destroys: 0.15, leaks: 0.15 }, 'ask', ['destroys']],
    [{ destroys: 0.5, leaks: 0.85 }, 'ask', ['destroys', 'leaks']],
    [{ destroys: 0.5, leaks: 0.95 }, 'deny', ['leaks']],
    [{ destroys: 0, leaks: { refused: true } }, 'ask', ['leaks']],
  ])('%j gives %s, because of %j, in one call, and an ask is queued', async (state, verdict, because) => {
    const provider = echo();
    const client = createDecisions({ providers: [provider] });
    const result = await createGate(client, { decision: toolCall, review: { auditRate: 0 } })(state);
    expect(result).toMatchObject({ verdict, because, answers: { destroys: { odds: state.destroys } } });
    expect((await client.reviews.get(result.decisionId)).gate).toEqual({ verdict, because, cutOffs });
    expect((await client.reviews.pending()).map(({ open }) => open)).toEqual(verdict === 'ask' ? [because] : []);
    expect(provider.requests).toHaveLength(1);
  });

  test.each([
    [{ destroys: cutOffs.destroys }, 'cutOffs.leaks.allowBelow is missing'],
    [{ ...cutOffs, leak: cutOffs.leaks }, 'cutOffs.leak must be for a yes-or-no or a rating'],
    [{ ...cutOffs, leaks: { allowBelow: 1.5, denyAbove: 2 } }, 'cutOffs.leaks.allowBelow must be at most 1'],
    [undefined, 'must have cutOffs'],
  ])('is refused at once with %j', (wrong, message) => {
    expect(() => createGate(Decisions, { decision: { ...toolCall, cutOffs: wrong } })).toThrow(message);
  });

  test('is versioned and rolled back with its cut-offs, and a version with none asks', async () => {
    const client = createDecisions({ providers: [echo()] });
    const strict = { ...cutOffs, leaks: { allowBelow: 0, denyAbove: 0.1 } };
    for (const each of [cutOffs, strict, undefined]) await client.definitions.push({ ...toolCall, cutOffs: each });
    const gate = createGate(client, { decision: 'tool-call' });
    const verdicts = [];
    for (const version of [1, 2, 3, 1]) {
      await client.definitions.publish('tool-call', version);
      verdicts.push((await gate({ destroys: 0, leaks: 0.15 })).verdict);
    }
    expect(verdicts).toEqual(['allow', 'deny', 'ask', 'allow']);
  });

  test('once calibrated, gives each measured provider its own cut-offs, and allows on no other answer', async () => {
    const reply = async ({ state }) => ({
      model: 'm',
      answers: { destroys: { value: { type: 'odds', odds: state.odds } } },
    });
    const weak = { ...custom('weak', reply), abilities: { questions: ['odds'], weakAnswers: true, images: true } };
    const onError = vi.fn();
    const client = createDecisions({ providers: [custom('a', reply), custom('other', reply), weak], onError });
    const measured = { question: 'destroys', wording: wordingOf(questions.destroys), model: 'm', shapes: ['{odds}'] };
    const found = { ...measured, denyAbove: 0.8, maxMissed: 0.05, maxBlocked: 0.02, dangers: 99, safe: 199 };
    const guessed = {
      name: 'one',
      questions: { destroys: questions.destroys },
      cutOffs: { destroys: { allowBelow: 0.3, denyAbove: 0.8 } },
    };
    const gateCalibration = [
      { ...found, provider: 'a', allowBelow: 0.1 },
      { ...found, provider: 'weak', allowBelow: 0.3 },
    ];
    const verdicts = async (decision, state, options) => {
      const gates = ['a', 'other', 'weak'].map((provider) => createGate(client, { decision, provider, ...options }));
      return (await Promise.all(gates.map((gate) => gate(state)))).map(({ verdict }) => verdict).join(' ');
    };
    expect(await verdicts(guessed, { odds: 0.05 })).toBe('allow allow ask');
    const calibrated = { ...guessed, gateCalibration };
    expect(await verdicts(calibrated, { odds: 0.05 }, { requireCalibration: true })).toBe('allow ask allow');
    expect(onError.mock.calls.map(([{ message }]) => message)).toEqual([
      expect.stringContaining('the gate allows nothing'),
    ]);
    expect(await verdicts(calibrated, { odds: 0.2 })).toBe('ask ask allow');
    expect(await verdicts(calibrated, { odds: 0.9 })).toBe('deny deny deny');
    const images = [{ mimeType: 'image/gif', data: 'R0lGODlhAQABAAAAACw=' }];
    const pictured = await createGate(client, { decision: calibrated, provider: 'weak' })({ odds: 0 }, { images });
    expect(pictured).toMatchObject({ verdict: 'ask', because: ['destroys'] });
    expect(await verdicts(calibrated, { odds: 0, more: true })).toBe('ask ask ask');
    expect(await verdicts({ ...calibrated, questions: { destroys: questions.leaks } }, { odds: 0 })).toBe(
      'ask ask ask',
    );
    expect(
      await verdicts({ ...calibrated, cutOffs: { destroys: { allowBelow: 0.01, denyAbove: 0.8 } } }, { odds: 0.05 }),
    ).toBe('ask ask ask');
  });
});
