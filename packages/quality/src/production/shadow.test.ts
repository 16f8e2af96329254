import { createDecisions, Decisions } from '@decisions/sdk';
import { quality } from '@decisions/sdk/quality';
import { expect, test } from 'vitest';
import { custom } from '../../../../tooling/kit/fixtures';
import { deployed, refunds, seedDraws } from '../../../../tooling/kit/refund-traffic';

/** A state is the live version's odds, and then the shadow's. */
const [BOTH_YES, LIVE_YES, SHADOW_YES] = ['0.9 0.9', '0.9 0.1', '0.1 0.9'];

async function shadowed() {
  const { client, sendNew: send } = await deployed(refunds);
  await client.definitions.push({ ...refunds, questions: { refund: Decisions.odds('Money back?') } });
  await client.definitions.shadow('refunds', 2, { share: 1 });
  const report = async (of = client) => {
    await client.close();
    return quality(of, 'refunds');
  };
  return { client, send, report, comparison: async () => (await report()).shadow?.questions[0] };
}

test('agreement and differences need no labels, and the shadow stays out of the groups', async () => {
  const { send, report } = await shadowed();
  expect((await report()).shadow).toMatchObject({ recent: { calls: 0 }, questions: [] });
  await send(6, BOTH_YES);
  const [older, newer] = await send(2, LIVE_YES);
  await send(1, '0.9 refuse');
  await send(1, 'refuse 0.9');
  await send(1, '0.9 fail');

  const { shadow, groups } = await report();
  expect(groups).toMatchObject([{ version: 1, calls: 11 }]);
  expect(shadow).toMatchObject({
    version: 2,
    liveVersion: 1,
    share: 1,
    recent: { calls: 11, failed: 1, lastError: expect.any(String) },
    questions: [
      { question: 'refund', compared: 8, refused: 1, agreement: 0.75, audited: 0, pValue: null, better: null },
    ],
  });
  expect(shadow?.questions[0]?.differences).toEqual(
    [newer, older].map((decisionId) => ({ decisionId, live: true, shadow: false })),
  );
});

test.each([
  ['shadow', SHADOW_YES, { onlyLiveRight: 0, onlyShadowRight: 8 }],
  ['live', LIVE_YES, { onlyLiveRight: 8, onlyShadowRight: 0 }],
])('it is too early to tell, until audits show that the %s version is better', async (better, state, counts) => {
  const { send, comparison } = await shadowed();
  await send(5, BOTH_YES, true);
  await send(5, BOTH_YES, false);
  await send(7, state, true);
  expect(await comparison()).toMatchObject({ better: null, pValue: expect.closeTo(8 / 2 ** 7, 9) });
  await send(1, state, true);
  expect(await comparison()).toMatchObject({ ...counts, audited: 18, better, pValue: expect.closeTo(9 / 2 ** 8, 9) });
});

test("reports of the live version's mistakes do not make an equal shadow look better", async () => {
  const { send, comparison } = await shadowed();
  await send(20, SHADOW_YES, true, { review: false });
  expect(await comparison()).toMatchObject({ compared: 20, audited: 0, better: null });
  for (let round = 0; round < 20; round++) {
    await send(1, LIVE_YES);
    await send(1, SHADOW_YES, true);
  }
  expect(await comparison()).toMatchObject({ onlyShadowRight: 20, passedOver: 20, pValue: 1, better: null });
});

test('a comparison is with the wording that is live, and ends when the shadow is published', async () => {
  const { client, send, report, comparison } = await shadowed();
  await send(10, SHADOW_YES, true);
  await client.close();
  await client.definitions.push({ ...refunds, retries: 1 });
  await client.definitions.publish('refunds', 3);
  await send(1, BOTH_YES, true);
  expect(await comparison()).toMatchObject({ compared: 11, audited: 11, better: 'shadow' });
  await client.definitions.push({ ...refunds, questions: { refund: Decisions.odds('Refund? Be strict.') } });
  await client.definitions.publish('refunds', 4);
  await send(2, BOTH_YES, true);
  expect(await comparison()).toMatchObject({ compared: 2, audited: 2, differences: [], better: null });
  await client.definitions.publish('refunds', 2);
  expect((await report()).shadow).toBeNull();
});

test('a tenant compares a shared shadow on its own calls alone', async () => {
  const { client, send, report } = await shadowed();
  const [acme, other] = [client.for({ org: 'acme' }), client.for({ org: 'other' })];
  await send(10, SHADOW_YES, true, { client: acme });
  await send(9, LIVE_YES, true, { client: other });
  expect((await report(acme)).shadow?.questions).toMatchObject([{ compared: 10, better: 'shadow' }]);
  expect((await report(other)).shadow?.questions).toMatchObject([{ compared: 9, better: 'live' }]);
  expect((await report()).shadow?.questions).toEqual([]);
});

test.each([
  ['renames', ['payments', 'tech'], { scorable: false, audited: 0, onlyLiveRight: 0, better: null }],
  ['adds', ['refunds', 'billing', 'tech'], { scorable: false, audited: 0, onlyLiveRight: 0, better: null }],
  ['drops', ['tech', 'sales'], { scorable: true, audited: 10, onlyLiveRight: 10, better: 'live' }],
])('labels score a shadow only if they can name its answers, when it %s an option', async (_, options, expected) => {
  const firstOption = custom('first', async ({ questions }) => ({
    answers: { team: { value: { type: 'choice', choice: Object.keys(questions.team.options)[0] } } },
  }));
  const client = createDecisions({ providers: [{ ...firstOption, abilities: { questions: ['choice'] } }] });
  for (const names of [['billing', 'tech', 'sales'], options]) {
    const team = Decisions.choice('Who?', Object.fromEntries(names.map((name) => [name, null])));
    await client.definitions.push({ name: 'triage', questions: { team }, review: { auditRate: 1 } });
  }
  await client.definitions.publish('triage', 1);
  await client.definitions.shadow('triage', 2, { share: 1 });
  for (let call = 0; call < 10; call++)
    await client.reviews.label((await client.run('triage', `text ${call}`)).decisionId, { team: 'billing' });
  await client.close();
  expect((await quality(client, 'triage')).shadow?.questions).toMatchObject([{ compared: 10, ...expected }]);
});

test('one state is one pair, however often it comes', async () => {
  const { client, comparison } = await shadowed();
  for (let call = 0; call < 30; call++)
    await client.reviews.label((await client.run('refunds', SHADOW_YES)).decisionId, { refund: true });
  expect(await comparison()).toMatchObject({ compared: 30, audited: 1, onlyShadowRight: 1, better: null });
});

test('calls that are audited more often do not outvote the rest', async () => {
  const { send, comparison } = await shadowed();
  seedDraws(1);
  await send(100, SHADOW_YES, true);
  await send(600, LIVE_YES, true, { review: { auditRate: 0.05 } });
  const { onlyShadowRight, onlyLiveRight, better } = await comparison();
  expect(onlyShadowRight).toBeGreaterThan(2 * onlyLiveRight);
  expect(better).toBe('live');
});

test('after a prune, the verdict comes from the same period as the other figures', async () => {
  const { client, send, report } = await shadowed();
  await send(30, LIVE_YES, true, { at: '2030-01-01' });
  await client.close();
  await send(10, SHADOW_YES, true, { at: '2030-01-03' });
  await client.close();
  await client.logs.prune({ until: new Date('2030-01-02') });
  expect(await report()).toMatchObject({
    groups: [{ calls: 10, audited: 10, days: [{ day: '2030-01-03' }] }],
    shadow: { questions: [{ compared: 10, audited: 10, better: 'shadow' }] },
  });
});
