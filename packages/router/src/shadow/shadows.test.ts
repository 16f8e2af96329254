import { DecisionError } from '@decisions/protocol';
import { createRouter, defineDecision, memoryStore } from '@decisions/router';
import { describe, expect, test, vi } from 'vitest';
import { delay, outcomeOf, seededRandom, useFakeClock } from '../../../../tooling/kit/fake-clock';
import { custom, failure, oddsReply } from '../../../../tooling/kit/fixtures';

useFakeClock();

const worded = (instructions, more = {}) =>
  defineDecision({ name: 'spam', questions: { yes: { type: 'odds', instructions } }, ...more });
const outage = (reason, more) => new DecisionError('decision_unavailable', 'No.', { reason, ...more });
const FAULTS = {
  hangs: () => new Promise(() => {}),
  fails: () => Promise.reject(outage('provider_error')),
  'is rate-limited': () => Promise.reject(outage('rate_limited', { retryAfterMs: 60_000 })),
  'talks nonsense': async () => ({ answers: {} }),
};

/** Version 1 is live and version 2 its shadow. Both go to the same providers, which tell them apart by their wording. */
async function setUp({ onShadow = async () => oddsReply(0.1), share = 1, live = {}, ...options } = {}) {
  const shadowed = [];
  const decide = async (request) => {
    if (request.questions.yes.instructions === 'Live?') return delay(20).then(() => oddsReply(0.9));
    shadowed.push(request);
    return onShadow();
  };
  const providers = [custom('first', decide), custom('second', decide, 0.01)];
  providers[1].abilities.regions = ['eu'];
  const client = createRouter({ providers, ...options });
  await client.definitions.push(worded('Live?', live));
  await client.definitions.push(worded('Shadow?', { retries: 3, cache: { ttlSeconds: 60 }, logState: 'full' }));
  await client.definitions.publish('spam', 1);
  if (share) await client.definitions.shadow('spam', 2, { share });
  const shadowRows = async (of = client) => (await of.logs.list({ purpose: 'shadow', limit: 1000 })).rows;
  return { client, shadowed, shadowRows };
}

test("runs after the answer is returned, and its free row is the tenant's and names the live one", async () => {
  const definitionsFrom = { org: 'default', agent: 'default' };
  const { client, shadowed, shadowRows } = await setUp({ definitionsFrom, live: { review: { auditRate: 1 } } });
  const tenant = client.for({ org: 'acme' });
  // The tenant's own, unpublished versions must not be taken for the owner's.
  for (const wording of ['Own?', 'Mine?']) await tenant.definitions.push(worded(wording));
  await tenant.credits.add(0.002, { key: 'a' });
  let askedBeforeReturn = -1;
  const live = await outcomeOf(
    tenant.run('spam', 'text', { subject: 'ann' }).finally(() => {
      askedBeforeReturn = shadowed.length;
    }),
  );
  await outcomeOf(client.close());

  expect(askedBeforeReturn).toBe(0);
  expect(shadowed).toMatchObject([{ state: 'text', questions: { yes: { instructions: 'Shadow?' } } }]);
  const [row] = await shadowRows(tenant);
  expect(row).toMatchObject({ org: 'acme', actions: 0, decisionVersion: 2, subject: 'ann', shadowOf: live.decisionId });
  expect(row.live).toEqual({ decisionVersion: 1, verdicts: { yes: true }, audit: true, chance: 1 });
  expect(row).not.toHaveProperty('state');
  expect(await tenant.credits.balance()).toBe(0);
  expect(await tenant.reviews.pending()).toHaveLength(1);
  expect((await failure(tenant.reviews.label(row.decisionId, { yes: true }))).message).toContain(live.decisionId);
});

describe('changes no live answer, charge or breaker', () => {
  /** `atOnce` calls arrive together. The credit is exactly enough, so a shadow that held any would turn a call away. */
  async function observe({ count = 400, atOnce = 1, ...options }) {
    const { client, shadowed } = await setUp(options);
    await client.credits.add((count * 2) / 1000, { key: 'a' });
    const [calls, healths] = [[], []];
    for (let wave = 0; calls.length < count; wave++) {
      for (let call = 0; call < atOnce; call++) calls.push(client.run('spam', `text ${calls.length}`));
      await vi.advanceTimersByTimeAsync(wave % 50 === 0 || atOnce > 1 ? 4000 : 10);
      healths.push(client.health());
    }
    const results = await outcomeOf(Promise.all(calls));
    await outcomeOf(client.close());
    const seen = results.map(({ decisionId, ...result }) => result);
    return { asked: shadowed.length, live: { seen, healths, balance: await client.credits.balance() } };
  }
  async function expectNoChange(onShadow, traffic = {}) {
    const [alone, shadowed] = [await observe({ ...traffic, share: 0 }), await observe({ ...traffic, onShadow })];
    expect(shadowed.asked).toBeGreaterThan(0);
    expect(shadowed.live).toEqual(alone.live);
    expect(alone.live.balance).toBe(0);
  }
  function mixed(seed, answerShare) {
    const [random, faults] = [seededRandom(seed), Object.values(FAULTS)];
    return async () => (random() < answerShare ? oddsReply(0.1) : faults[Math.floor(random() * faults.length)]());
  }

  test.each(Object.entries({ ...FAULTS, 'does all of these': mixed(7, 0.2) }))('when it %s', (_, onShadow) =>
    expectNoChange(onShadow),
  );

  test.each([0, 0.9])('under bursts, when it answers %d of the time and has every fault', (answerShare) =>
    expectNoChange(mixed(8, answerShare), { atOnce: 100 }),
  );
});

test('follows its share of live calls, and no pinned version, handle or evaluation', async () => {
  const { client, shadowed } = await setUp({ share: 0.25 });
  for (let call = 0; call < 400; call++) await outcomeOf(client.run('spam', 'text'));
  await outcomeOf(client.close());
  expect(shadowed.splice(0).length / 400).toBeCloseTo(0.25, 1);

  await client.definitions.shadow('spam', 2, { share: 1 });
  await outcomeOf(client.run('spam', 'text', { version: 1 }));
  await outcomeOf(client.run('spam', 'text', { purpose: 'evaluation' }));
  await outcomeOf(client.run(worded('Live?'), 'text'));
  await outcomeOf(client.run(worded('Live?'), 'stored', { stored: true }));
  await outcomeOf(client.close());
  expect(shadowed).toMatchObject([{ state: 'stored' }]);
});

test('a burst is cut to a bounded queue, a few at a time, and a hung shadow does not hold up close', async () => {
  let running = 0;
  let most = 0;
  const onShadow = async () => {
    most = Math.max(most, ++running);
    await delay(1);
    running--;
    return oddsReply();
  };
  const { client, shadowed } = await setUp({ onShadow });
  const results = await outcomeOf(Promise.all(Array.from({ length: 1500 }, () => client.run('spam', 'text'))));
  await outcomeOf(client.close());
  expect(results.filter(({ answers }) => answers.yes.odds === 0.9)).toHaveLength(1500);
  expect(most).toBe(4);
  expect(shadowed.length).toBeLessThan(1100);

  const hung = await setUp({ onShadow: FAULTS.hangs, defaults: { timeoutMs: 15_000 } });
  await outcomeOf(Promise.all(Array.from({ length: 100 }, () => hung.client.run('spam', 'text'))));
  const startedMs = Date.now();
  await outcomeOf(hung.client.close());
  expect(Date.now() - startedMs).toBeLessThanOrEqual(2001);
  expect(vi.getTimerCount()).toBe(0);
});

test("stays within the live call's region, though its own version names none", async () => {
  const { client, shadowRows } = await setUp({ live: { region: 'eu' } });
  await outcomeOf(client.run('spam', 'text'));
  await outcomeOf(client.close());
  expect(await shadowRows()).toMatchObject([{ provider: 'second', rule: 'region' }]);
});

test('an erasure reaches shadows that run, and those that wait are never sent', async () => {
  const { client, shadowed, shadowRows } = await setUp({ onShadow: () => delay(500).then(() => oddsReply()) });
  await outcomeOf(Promise.all(Array.from({ length: 10 }, () => client.run('spam', 'text', { subject: 'ann' }))));
  await vi.advanceTimersByTimeAsync(10);
  await outcomeOf(client.logs.erase({ subject: 'ann' }));
  await outcomeOf(client.close());
  expect(shadowed).toHaveLength(4);
  const rows = await shadowRows();
  expect(rows).toHaveLength(4);
  expect(JSON.stringify(rows)).not.toMatch(/"ann"|verdicts|answers/);
});

test('stops on null or when its version is published, in other clients too, and a rollback does not revive it', async () => {
  const store = memoryStore();
  const { client, shadowed } = await setUp({ store });
  const { definitions } = createRouter({ providers: [custom('other', FAULTS.fails)], store });
  const shadowsOfOneCall = async () => {
    await vi.advanceTimersByTimeAsync(5000);
    await outcomeOf(client.run('spam', 'text'));
    await outcomeOf(client.close());
    return shadowed.splice(0).length;
  };
  expect(await definitions.list()).toMatchObject([{ current: true }, { shadowShare: 1 }]);
  expect(await shadowsOfOneCall()).toBe(1);
  await definitions.shadow('spam', null);
  expect(await shadowsOfOneCall()).toBe(0);
  await definitions.shadow('spam', 2, { share: 1 });
  await definitions.publish('spam', 2);
  await definitions.publish('spam', 1);
  expect(await shadowsOfOneCall()).toBe(0);

  for (const [args, code] of [
    [['spam', 3], 'decision_not_found'],
    [['ham', null], 'decision_not_found'],
    [['spam', 1], 'decision_invalid'],
    [['spam', undefined], 'decision_invalid'],
    [['spam', 2, { share: 10 }], 'decision_invalid'],
  ]) {
    expect((await failure(definitions.shadow(...args))).code).toBe(code);
  }
});
