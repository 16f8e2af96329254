import { createDecisions, DecisionError, jev, openai } from '@decisions/sdk';
import { startSimulator } from '@decisions/sdk/testing';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { hosts, image, jevReply, openaiReply, questions, request } from '../../../tooling/kit/fixtures';
import { reply } from '../../../tooling/kit/test-server';

const settings = { seed: 20_261_225, numRuns: 400 };
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const isShare = (value: unknown) => typeof value === 'number' && value >= 0 && value <= 1;

function expectValid(answers, asked) {
  expect(Object.keys(answers)).toEqual(Object.keys(asked));
  for (const [id, question] of Object.entries(asked)) {
    const { type, odds, choice, level, score, confidence = 0, probabilities } = answers[id];
    if (type === 'refused') continue;
    expect([type, isShare(odds ?? confidence)]).toEqual([question.type, true]);
    if (type === 'odds') continue;
    const labels = question.levels ?? Object.keys(question.options);
    expect(labels).toContain(choice ?? level);
    if (type === 'score') expect(isShare(score / (labels.length - 1))).toBe(true);
    if (!probabilities) continue;
    expect(Object.keys(probabilities).sort()).toEqual(labels.toSorted());
    expect(Object.values(probabilities).every(isShare)).toBe(true);
    expect(sum(Object.values(probabilities))).toBeCloseTo(1, 8);
  }
}

/** `value` with one member, at any depth, replaced or removed. */
function damaged(value: unknown): fc.Arbitrary<unknown> {
  const replacement = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.double({ min: -1, max: 3 }), fc.constant(undefined));
  if (typeof value !== 'object' || value === null) return replacement;
  const inside = Object.entries(value).map(([key, member]) => ({
    weight: JSON.stringify(member).length,
    arbitrary: damaged(member).map((changed) => Object.assign(structuredClone(value), { [key]: changed })),
  }));
  return fc.oneof({ weight: 15, arbitrary: replacement }, ...inside);
}

test.each([
  ['jev', jevReply],
  ['openai', openaiReply],
])('any JSON reply from %s gives valid answers or a DecisionError', async (provider, good) => {
  const all = await hosts();
  const client = createDecisions({ providers: all.providers });
  const outcomes = new Set<string>();
  const property = fc.asyncProperty(damaged(good), async (body) => {
    all[provider].handler = reply(JSON.stringify(body) ?? '');
    const outcome = await client.ask({ ...request, provider, timeoutMs: 15_000 }).catch((error) => error);
    outcomes.add(outcome instanceof DecisionError ? outcome.reason : 'answered');
    if (!(outcome instanceof DecisionError)) expectValid(outcome.answers, questions);
  });
  await fc.assert(property, settings);
  expect(outcomes).toEqual(new Set(['answered', 'malformed_reply']));
});

test('any valid request survives encode, simulate and decode', async () => {
  const simulator = await startSimulator();
  onTestFinished(simulator.close);
  const client = createDecisions({
    providers: [jev({ baseUrl: simulator.jev.baseUrl }), openai({ baseUrl: simulator.openai.baseUrl, apiKey: 'key' })],
  });
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('__proto__', 'constructor', '0', '10', 'cut \uD83D', '"\\'),
  );
  const names = (maxLength: number) => fc.uniqueArray(text, { minLength: 2, maxLength });
  const instructions = text.map((words) => `Is it ${words}?`);
  const question = fc.oneof(
    fc.record({
      type: fc.constant('odds'),
      instructions,
      criteria: fc.record({ yes: text, no: text }, { requiredKeys: [] }),
    }),
    fc.record({
      type: fc.constant('choice'),
      instructions,
      options: names(64).map((labels) => Object.fromEntries(labels.map((label) => [label, label || null]))),
    }),
    fc.record({ type: fc.constant('score'), instructions, levels: names(10) }),
  );
  const call = fc.record({
    state: fc.oneof(text, fc.array(fc.jsonValue()), fc.dictionary(text, fc.jsonValue())),
    questions: fc.array(fc.tuple(text, question), { minLength: 1, maxLength: 4 }).map(Object.fromEntries),
    provider: fc.constantFrom('jev', 'openai'),
  });
  await fc.assert(
    fc.asyncProperty(call, async (each) =>
      expectValid((await client.ask({ ...each, timeoutMs: 15_000 })).answers, each.questions),
    ),
    settings,
  );
});

test('no mix of options and failures sends EU, zero-retention or image data where it may not go', async () => {
  const all = await hosts();
  const maybe = (...values: unknown[]) => fc.constantFrom(undefined, ...values);
  const privacy = { region: maybe('eu'), zeroRetention: maybe(true, false) };
  const step = fc.record({
    options: fc.record({
      ...privacy,
      provider: maybe('auto', 'jev', 'openai'),
      fallback: maybe('jev', 'openai', 'none'),
      images: maybe([image]),
      cache: maybe({ ttlSeconds: 60 }),
    }),
    policy: fc.record(privacy),
    statuses: fc.array(fc.constantFrom(200, 200, 400, 401, 429, 503), { minLength: 3, maxLength: 3 }),
  });
  const property = fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 8 }), async (steps) => {
    const client = createDecisions({ providers: all.providers });
    for (const { options, policy, statuses } of steps) {
      for (const [at, name] of ['jev', 'openai', 'eu'].entries()) {
        all[name].handler = reply(name === 'jev' ? jevReply : openaiReply, statuses[at], { 'retry-after': '9' });
      }
      const result = await client
        .for({ policy })
        .ask({ ...request, ...options })
        .catch(() => undefined);
      const reached = [...all.contacted(), ...(result?.provider === 'jev' ? ['jev'] : [])];
      const unlessPinned = options.provider !== 'jev' && (options.region || options.zeroRetention);
      if (options.images || policy.region || policy.zeroRetention || unlessPinned) expect(reached).not.toContain('jev');
      if (options.region || policy.region) expect(reached).not.toContain('openai');
    }
  });
  await fc.assert(property, { ...settings, numRuns: 150 });
});
