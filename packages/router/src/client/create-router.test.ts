// Draws a mix of features at random, and checks what must hold whatever the mix. A failure names its seed.
import { createRouter, memoryStore } from '@decisions/router';
import { beforeEach, expect, test, vi } from 'vitest';
import {
  actor,
  answers,
  delay,
  fails,
  hangs,
  outcomeOf,
  seededRandom,
  useFakeClock,
} from '../../../../tooling/kit/fake-clock';

useFakeClock();
beforeEach(() => void vi.setSystemTime('2026-03-10'));

const SEEDS = Array.from({ length: 40 }, (_, index) => index + 1);
const STEPS = 70;
const CREDITS = 0.06;
const PLATFORM = { org: 'platform', agent: 'default' };
const POLICIES = {
  open: { usdPerMonth: 0.08 },
  european: { region: 'eu', logState: 'summary' },
  narrow: { providers: ['a'] },
};
const ORGS = Object.keys(POLICIES);
/** A row with these pushes every other plain row out of the memory store. */
const FULL_LOG_OF_ANSWERS = { ...Array(50_000).fill({ type: 'refused' }) };

function world(seed: number) {
  const random = seededRandom(seed);
  const pick = (...items) => items[Math.floor(random() * items.length)];
  const maybe = (fields, chance = 0.4) => (random() < chance ? fields : {});
  const behave = () =>
    pick(answers(5), answers(40), answers(40), answers(300), fails(), fails('rate_limited'), hangs)();
  const a = actor('a', behave, { price: { actions: 0.002, costUsd: () => 0.005 } });
  const b = actor('b', behave, {
    price: { actions: 0.004, costUsd: () => 0.01 },
    abilities: { questions: ['odds'], regions: ['eu'] },
  });

  const inner = memoryStore();
  const charges = new Map();
  const faults = { mode: 'well' };
  const failing = (method, process) => async (input) => {
    const { mode } = faults;
    if (mode === 'slow') await delay(2500);
    if (mode === 'down' || process.isKilled) throw new Error('Down');
    const result = await inner[method](input);
    if (method === 'record')
      for (const { row, microActions } of input) charges.set(row.decisionId, { row, microActions });
    if (mode === 'forgetful') throw new Error('The reply was lost');
    return result;
  };
  /** To the store, a process that is killed is one that never writes, renews or releases again. */
  const start = () => {
    const process = { isKilled: false };
    const store = { ...inner, record: failing('record', process), hold: failing('hold', process) };
    const options = { providers: [a.provider, b.provider], store, definitionsFrom: PLATFORM, onError() {} };
    return Object.assign(process, { client: createRouter(options) });
  };
  const settings = () => ({
    timeoutMs: 400,
    ...maybe({ cache: { ttlSeconds: 60 } }),
    ...maybe({ hedgeAfterMs: 100 }),
    ...maybe({ retries: 1 }),
    ...maybe({ review: { auditRate: 0.5 } }, 0.3),
    ...maybe({ logState: 'full' }, 0.2),
    ...maybe({ provider: pick('a', 'b'), fallback: pick('a', 'b', 'none') }, 0.2),
  });
  return { random, pick, maybe, a, b, inner, charges, faults, processes: [start(), start()], start, settings };
}

async function play(seed: number) {
  const stage = world(seed);
  const { random, pick, maybe, inner, faults, processes, start, settings } = stage;
  const platform = processes[0].client.for(PLATFORM);
  const tenantOf = (org, { client } = pick(...processes)) => client.for({ org, policy: POLICIES[org] });
  const calls = [];
  const erasures = [];
  let clock = 0;

  const publish = async () => {
    const questions = { yes: platform.odds(`Is it so, ${pick(1, 2, 3)}?`) };
    const { version } = await platform.definitions.push({ name: 'spam', questions, ...settings() });
    await platform.definitions.publish('spam', version);
    if (version > 1) await platform.definitions.shadow('spam', pick(version - 1, null), { share: 1 });
  };
  /** Each state names its org and its subject, so that it can be traced to a provider and back. */
  const stateFor = (org) => ({ org, subject: pick('ann', 'bo'), text: pick('x', 'y') });
  const note = (state, startedAt, process, outcome) =>
    calls.push({ ...state, startedAt, endedAt: ++clock, process, outcome });
  const run = async (org) => {
    const [state, startedAt, process] = [stateFor(org), ++clock, pick(...processes)];
    const options = { ...maybe(settings()), subject: state.subject };
    note(
      state,
      startedAt,
      process,
      await tenantOf(org, process)
        .run('spam', state, options)
        .catch((error) => error),
    );
  };
  const batch = async (org) => {
    const [startedAt, process] = [++clock, pick(...processes)];
    const onItem = ({ state, result, error }) => note(state, startedAt, process, result ?? error);
    const options = { subject: ({ subject }) => subject, onItem, concurrency: 2, ...maybe({ budgetActions: 0.006 }) };
    for await (const _ of tenantOf(org, process).batch('spam', [org, org, org, org].map(stateFor), options));
  };
  const erase = async (org) => {
    const [subject, startedAt] = [pick('ann', 'bo', undefined), ++clock];
    await tenantOf(org).logs.erase(subject ? { subject } : { everything: true });
    erasures.push({ org, subject, startedAt, endedAt: ++clock });
  };
  const label = async (org) => {
    const client = tenantOf(org);
    for (const { decisionId } of await client.reviews.pending()) await client.reviews.label(decisionId, { yes: true });
  };
  const prunes = random() < 0.4;
  const prune = (org) => prunes && tenantOf(org).logs.prune({ until: new Date(Date.now() - 300) });
  const evict = async () => {
    const [first] = prunes ? await inner.readLog({ org: pick(...ORGS) }, { limit: 1 }) : [];
    if (!first) return;
    const { sample, labels, ...row } = first.row;
    const wide = { ...row, org: 'wide', decisionId: `wide-${++clock}`, answers: FULL_LOG_OF_ANSWERS };
    await inner.record([{ row: wide, microActions: 0 }]);
  };
  const kills = random() < 0.3;
  const killed = [];
  const kill = () => {
    if (!kills) return;
    killed.push(Object.assign(processes[1], { isKilled: true }));
    processes[1] = start();
  };
  const hadOutage = random() < 0.7;
  const breakStore = () =>
    hadOutage && Object.assign(faults, { mode: pick('well', 'well', 'down', 'slow', 'forgetful') });

  await publish();
  for (const org of ORGS) await tenantOf(org).credits.add(CREDITS);
  const running = [];
  for (let step = 0; step < STEPS; step++) {
    const action = pick(...Array(7).fill(run), batch, erase, label, prune, evict, kill, publish, breakStore);
    running.push((async () => action(pick(...ORGS)))().catch((error) => expect(error.name).toBe('DecisionError')));
    await vi.advanceTimersByTimeAsync(pick(0, 10, 200));
  }
  faults.mode = 'well';
  expect(await outcomeOf(Promise.all(running))).toHaveLength(STEPS);
  for (const { client } of processes) expect(await outcomeOf(client.close())).toBeUndefined();
  return { ...stage, calls, erasures, prunes, killed, hadOutage };
}

test.each(SEEDS)('features agree with each other (seed %i)', async (seed) => {
  const { a, b, inner, charges, processes, calls, erasures, prunes, killed, hadOutage } = await play(seed);
  const micro = (actions) => Math.round(actions * 1e6);
  const sum = (items, of) => items.reduce((total, item) => total + of(item), 0);
  const covers = (erasure, call) => erasure.org === call.org && (erasure.subject ?? call.subject) === call.subject;
  const rows = (await Promise.all(ORGS.map((org) => inner.readLog({ org }, { limit: 1e4 }))))
    .flat()
    .map(({ row }) => row);

  // One row for each call, and none but shadows besides. A process that was killed loses those that it had not written.
  const kept = calls.filter(({ process, outcome }) => !process.isKilled || charges.has(outcome.decisionId));
  const written = [...charges.values()].filter(({ row }) => row.purpose !== 'shadow');
  expect(written.map(({ row }) => row.decisionId).sort()).toEqual(kept.map(({ outcome }) => outcome.decisionId).sort());
  expect(new Set(rows.map(({ decisionId }) => decisionId)).size).toBe(prunes ? rows.length : charges.size);

  // What callers were told, the usage and the fall in the balance are one figure.
  for (const org of ORGS) {
    const tenant = processes[0].client.for({ org });
    const told = sum(kept, (call) => (call.org === org ? micro(call.outcome.actions ?? 0) : 0));
    expect(micro(CREDITS - (await tenant.credits.balance()))).toBe(told);
    expect(sum(await tenant.logs.usage(), ({ actions }) => micro(actions))).toBe(told);
    const ofOrg = [...charges.values()].filter(({ row }) => row.org === org);
    expect(sum(ofOrg, ({ microActions }) => microActions)).toBe(told);
    const { usd } = (await tenant.credits.spent()).month;
    expect(micro(usd)).toBe(sum(ofOrg, ({ row }) => micro(row.costUsd ?? 0)));
    // Each of the two processes may overdraw by one call.
    if (!hadOutage && killed.length === 0)
      expect(usd).toBeLessThanOrEqual((POLICIES[org].usdPerMonth ?? Infinity) + 0.02);
  }

  // No policy was loosened.
  expect(a.requests.filter(({ request }) => request.state.org === 'european')).toEqual([]);
  for (const { request } of b.requests) {
    expect([request.state.org, request.region]).toEqual(request.region ? ['european', 'eu'] : ['open', undefined]);
  }
  expect(rows.filter((row) => row.org === 'european' && (row.sample || row.state?.text))).toEqual([]);

  // Nothing that was erased is in the log, or was served afterwards.
  for (const erasure of erasures) {
    const erased = calls.filter((call) => covers(erasure, call) && call.endedAt < erasure.startedAt);
    const ids = new Set(erased.map(({ outcome }) => outcome.decisionId));
    expect(rows.filter((row) => (ids.has(row.decisionId) || ids.has(row.shadowOf)) && !row.erased)).toEqual([]);
    const later = kept.filter(({ startedAt }) => startedAt > erasure.endedAt);
    expect(later.filter(({ outcome }) => ids.has(charges.get(outcome.decisionId).row.cachedFrom))).toEqual([]);
  }

  // Leaves no rows waiting when the tests end.
  for (const process of killed) await outcomeOf(Object.assign(process, { isKilled: false }).client.close());
});
