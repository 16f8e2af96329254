// Credits and caps under contention, in one process and in several. Every answer is simulated.
import { createDecisions } from '@decisions/sdk';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { emptyDatabase, SQL_KINDS } from '../../../tooling/kit/databases';
import { custom, oddsReply, oneQuestion } from '../../../tooling/kit/fixtures';
import { MEMBER_PRICE, startMember } from '../../../tooling/kit/fleet-member';

const PRICE_MICRO = MEMBER_PRICE * 1e6;
const HOLD_TTL_MS = 10_000;

function clientOn(store: string) {
  const decide = vi.fn(() => new Promise((resolve) => setTimeout(resolve, 5, oddsReply())));
  const client = createDecisions({ providers: [custom('simulated', decide, MEMBER_PRICE)], store });
  onTestFinished(client.close);
  return { client, decide };
}

function cappedClientOn(store: string, policy: object) {
  const provider = custom('simulated', () => new Promise((resolve) => setTimeout(resolve, 5, oddsReply())));
  const client = createDecisions({
    providers: [{ ...provider, price: { actions: 0, costUsd: () => 0.01 } }],
    store,
    policy,
  });
  onTestFinished(client.close);
  return client;
}

async function raceForLastCredits(kind, context) {
  const { address, select } = await emptyDatabase(kind, context);
  const { client } = clientOn(address);
  // The half makes the last call overdraw.
  const creditMicro = 300.5 * PRICE_MICRO;
  await client.credits.add((200 * PRICE_MICRO) / 1e6);
  await client.credits.add((100.5 * PRICE_MICRO) / 1e6);

  const spendAll = `await Promise.all(Array.from({ length: 32 }, async () => { while (await ask(client)); }));`;
  const startedAtMs = Date.now();
  const victim = startMember(address, { prepare: 'await startHangingCalls(40);', work: spendAll });
  const survivors = [1, 2, 3].map(() => startMember(address, { work: spendAll }));
  const fleet = [victim, ...survivors];
  await Promise.all(fleet.map(({ ready }) => ready));
  for (const member of fleet) member.go();
  await vi.waitUntil(() => fleet.flatMap((member) => member.answered()).length >= 50, { timeout: 60_000, interval: 5 });
  victim.kill();

  const finished = await Promise.all(fleet.map((member) => member.finished));
  expect(finished, kind).toMatchObject([{ code: null }, { code: 0 }, { code: 0 }, { code: 0 }]);
  for (const member of survivors)
    expect(member.refused(), kind).toEqual(Array(32).fill('decision_insufficient_credits'));

  const charges = await select('SELECT decision_id, at_ms, micro_actions FROM decisions_log WHERE micro_actions > 0');
  const charged = new Set(charges.map((row) => row.decision_id));
  const unbilled = fleet.flatMap((member) => member.answered()).filter((id) => !charged.has(id));
  expect(unbilled, kind).toEqual([]);
  const balanceMicro = Math.round((await client.credits.balance()) * 1e6);
  expect(balanceMicro, kind).toBe(charges.reduce((left, row) => left - Number(row.micro_actions), creditMicro));

  const [usage] = await client.logs.usage({ by: 'decision' });
  expect(usage.actions, kind).toBe((creditMicro - balanceMicro) / 1e6);

  // The survivors spent what the dead process held, but not before its holds had expired.
  expect(balanceMicro, kind).toBeLessThanOrEqual(0);
  expect(Math.max(...charges.map((row) => Number(row.at_ms))), kind).toBeGreaterThanOrEqual(startedAtMs + HOLD_TTL_MS);
  expect(balanceMicro, kind).toBeGreaterThanOrEqual(-fleet.length * PRICE_MICRO);
}

// One test for both databases, since each spends most of its time waiting for the holds to expire.
const kindsAtHand = SQL_KINDS.filter((kind) => kind === 'sqlite' || process.env.DECISIONS_TEST_POSTGRES);
test(`${kindsAtHand.join(' and ')}: four processes race for the last credits, and one is killed holding some`, {
  timeout: 120_000,
}, async (context) => {
  await Promise.all(kindsAtHand.map((kind) => raceForLastCredits(kind, context)));
});

describe.each(SQL_KINDS)('%s', (kind) => {
  test('credit for one call buys one answer, of 500 asked at once', async (context) => {
    const { client, decide } = clientOn((await emptyDatabase(kind, context)).address);
    await client.credits.add(MEMBER_PRICE);

    const outcomes = await Promise.allSettled(Array.from({ length: 500 }, () => client.ask(oneQuestion)));

    const refusals = outcomes.flatMap(({ reason }) => reason?.code ?? []);
    expect(refusals).toEqual(Array(499).fill('decision_insufficient_credits'));
    expect(decide).toHaveBeenCalledOnce();
    expect(await client.credits.balance()).toBe(0);
  });

  test.for(['usdPerDay', 'usdPerMonth'])(
    'a %s of 20 cents buys 20 of 300 calls at a cent, and no prune, restart or other agent lifts it',
    async (cap, context) => {
      const { address } = await emptyDatabase(kind, context);
      const client = cappedClientOn(address, { [cap]: 0.2 });

      const outcomes = await Promise.allSettled(Array.from({ length: 300 }, () => client.ask(oneQuestion)));

      expect(outcomes.flatMap(({ reason }) => reason?.code ?? [])).toEqual(
        Array(280).fill('decision_insufficient_credits'),
      );
      await client.logs.erase({ everything: true });
      expect(await client.logs.prune({ until: new Date(Date.now() + 1), labels: true })).toBe(300);
      await client.close();
      const restarted = cappedClientOn(address, { [cap]: 0.2 });
      await expect(restarted.for({ agent: 'another' }).ask(oneQuestion)).rejects.toThrow(cap);
      await restarted.for({ org: 'another' }).ask(oneQuestion);
      expect(await restarted.logs.usage({ by: 'decision' })).toMatchObject([{ calls: 300, failed: 280, costUsd: 0.2 }]);
    },
  );

  test('four processes under that cap get at most one more answer each', async (context) => {
    const { address } = await emptyDatabase(kind, context);
    const work = `const price = { actions: 0, costUsd: () => 0.01 };
      const capped = createDecisions({ providers: [{ ...simulated, price }], policy: { usdPerMonth: 0.2 }, agent: 'a' + process.pid });
      await Promise.all(Array.from({ length: 75 }, () => ask(capped)));
      await capped.close();`;
    const fleet = [1, 2, 3, 4].map(() => startMember(address, { work }));
    await Promise.all(fleet.map(({ ready }) => ready));
    for (const member of fleet) member.go();
    expect(await Promise.all(fleet.map(({ finished }) => finished))).toMatchObject(Array(4).fill({ code: 0 }));

    const answers = fleet.flatMap((member) => member.answered()).length;
    expect(answers).toBeGreaterThanOrEqual(20);
    expect(answers).toBeLessThanOrEqual(24);
    expect(fleet.flatMap((member) => member.refused())).toEqual(
      Array(300 - answers).fill('decision_insufficient_credits'),
    );
    const usage = await clientOn(address).client.logs.usage({ allAgents: true });
    expect(usage.reduce((cents, { costUsd }) => cents + Math.round(costUsd * 100), 0)).toBe(answers);
  });

  test('a batch on a balance of 0.05 ends at 0', async (context) => {
    const { client, decide } = clientOn((await emptyDatabase(kind, context)).address);
    await client.credits.add(0.05);
    const decision = { name: 'check', questions: oneQuestion.questions };

    let answers = 0;
    const runBatch = async () => {
      for await (const { result } of client.batch(decision, Array(1000).fill('text'), { concurrency: 200 }))
        if (result) answers++;
    };

    await expect(runBatch()).rejects.toMatchObject({ code: 'decision_insufficient_credits' });
    expect(answers).toBe(25);
    expect(decide).toHaveBeenCalledTimes(25);
    expect(await client.credits.balance()).toBe(0);
  });

  test('four processes that bill 600 orgs at once, each in an order of its own, lose no charge', async (context) => {
    const { address, select } = await emptyDatabase(kind, context);
    const { client } = clientOn(address);
    const orgs = Array.from({ length: 600 }, (_, index) => `org-${index}`);
    // The others are unmetered, and new to the store when the processes race to write them.
    const metered = orgs.filter((_, index) => index % 3 > 0);
    for (const org of metered) await client.for({ org }).credits.add(1);

    // No stride shares a factor with 600, so each visits every org once.
    const fleet = [1, 599, 7, 271].map((stride) =>
      startMember(address, {
        work: `await Promise.all(Array.from({ length: 600 }, async (_, call) => {
          await sleep(Math.floor(call / 100) * 20);
          await ask(client.for({ org: 'org-' + ((call * ${stride}) % 600) }));
        }));`,
      }),
    );
    await Promise.all(fleet.map(({ ready }) => ready));
    for (const member of fleet) member.go();
    expect(await Promise.all(fleet.map(({ finished }) => finished))).toMatchObject(Array(4).fill({ code: 0 }));

    const answered = fleet.flatMap((member) => member.answered());
    expect(answered).toHaveLength(2400);
    const charges = await select(`SELECT decision_id FROM decisions_log WHERE micro_actions = ${PRICE_MICRO}`);
    expect(charges.map((row) => row.decision_id).sort()).toEqual(answered.sort());
    const balances = [];
    for (const org of orgs) balances.push(await client.for({ org }).credits.balance());
    expect(balances).toEqual(orgs.map((org) => (metered.includes(org) ? (1e6 - 4 * PRICE_MICRO) / 1e6 : null)));
  });
});
