// Random mixes of faults on a fake clock. A seed decides everything, so a failure repeats under its test's name.
import { DecisionError } from '@decisions/protocol';
import { createRouter, memoryStore } from '@decisions/router';
import { expect, test, vi } from 'vitest';
import {
  answers,
  delay,
  fails,
  hangs,
  outcomeOf,
  rejects,
  seededRandom,
  throws,
  traffic,
  useFakeClock,
} from '../../../../tooling/kit/fake-clock';
import { oneQuestion } from '../../../../tooling/kit/fixtures';

useFakeClock();

const SEEDS = Number(process.env.DECISIONS_TEST_SEEDS ?? 40);
const CALLS = 100;
/** In millionths of an action. The last org is unmetered. */
const CREDITS = { rich: 100_000_000, poor: 60_000, free: undefined };
const micro = (actions: number) => Math.round(actions * 1e6);

/** None equals a timeout, so it is never a tie whether an answer is in time. */
const LATENCIES_MS = [0, 20, 150, 310, 700, 1900, 3500];
const FAULTS = {
  error: (afterMs) => fails('provider_error', { afterMs }),
  network: (afterMs) => fails('network', { afterMs }),
  auth: (afterMs) => fails('auth', { afterMs }),
  shortWait: (afterMs) => fails('rate_limited', { afterMs, retryAfterMs: 250 }),
  longWait: (afterMs) => fails('provider_error', { afterMs, retryAfterMs: 600_000 }),
  noCredit: (afterMs) => throws(new DecisionError('decision_insufficient_credits', 'No credit.'), afterMs),
  crash: (afterMs) => throws(new TypeError('A bug.'), afterMs),
  malformed: (afterMs) => () => delay(afterMs).then(() => ({ answers: {} })),
  rejection: rejects,
  hang: () => hangs,
};

function dice(seed: number) {
  const random = seededRandom(seed);
  const pick = (...values) => values[Math.floor(random() * values.length)];
  const chance = (share: number) => random() < share;
  return { pick, chance, maybe: (share: number, ...values) => (chance(share) ? pick(...values) : undefined) };
}

/** A provider with random abilities and faults. Each of its answers has odds of its own, and so can be traced. */
function randomProvider(id: string, { pick, chance, maybe }, sent) {
  const errorRate = pick(0, 0.1, 0.3, 0.7, 1);
  const faults = [1, 2, 3].map(() => pick(...Object.keys(FAULTS)));
  const off = maybe(0.3, 'declared', 'when asked', 'in the EU');
  const isOff = (region) => off !== undefined && (off !== 'in the EU' || region === 'eu');
  const draw = () => ({ fault: maybe(errorRate, ...faults), afterMs: pick(...LATENCIES_MS) });
  const firstReactions = new Map();
  /** What it does, or would do, the first time that it is sent `state`. For a shared state it does that every time. */
  const reactionTo = (state) => firstReactions.get(state) ?? firstReactions.set(state, draw()).get(state);

  const provider = {
    id,
    models: [`${id}-1`],
    price: { actions: pick(0.002, 0.005, 0.01) },
    abilities: { questions: ['odds'], regions: chance(0.6) ? ['eu'] : [], zeroRetention: chance(0.6) },
    whyDisabled: ({ region }) => (off !== 'when asked' && isOff(region) ? 'No key.' : undefined),
    async decide(request, { signal }) {
      const { state, region } = request;
      if (off === 'when asked') throw new DecisionError('decision_disabled', 'No key.');
      const isRetry = !state.startsWith('shared') && sent.some((each) => each.id === id && each.state === state);
      const { fault, afterMs } = isRetry ? draw() : reactionTo(state);
      const odds = sent.length / 10_000;
      sent.push({ id, state, region, signal, fault, afterMs, odds });
      return (fault ? FAULTS[fault](afterMs) : answers(afterMs, odds))(request, signal);
    },
  };
  return { ...provider, isOff, reactionTo };
}

/** A store that is slow throughout, and for a while fails before or after it commits, or hangs. */
function randomStore({ pick }) {
  const store = memoryStore();
  const fromMs = performance.now() + pick(0, 1000, 3000);
  const untilMs = fromMs + pick(0, 0, 500, 4000);
  const [lagMs, outage] = [pick(0, 0, 5, 80), pick('refuses', 'loses the reply', 'hangs')];
  const troubled =
    (work) =>
    async (...values) => {
      await delay(lagMs);
      if (performance.now() < fromMs || performance.now() >= untilMs) return work(...values);
      if (outage === 'hangs') await delay(untilMs - performance.now());
      if (outage === 'loses the reply') await work(...values);
      throw new Error('The store is down.');
    };
  const cache = { get: troubled(store.cache.get), set: troubled(store.cache.set) };
  return { store, troubled: { ...store, cache, balance: troubled(store.balance), record: troubled(store.record) } };
}

function randomCall(index: number, ids: string[], { pick, chance, maybe }) {
  const scope = { org: pick('rich', 'rich', 'poor', 'free'), agent: pick('one', 'one', 'two') };
  const timing = {
    timeoutMs: pick(200, 1000, 3000),
    retries: maybe(0.4, 1, 2, 5),
    hedgeAfterMs: maybe(0.4, 0, 100, 500),
  };
  const abortAfterMs = maybe(0.15, 0, 15, 125, 333, 1111);
  if (chance(0.35)) {
    const options = { ...timing, cache: { ttlSeconds: pick(1, 60) } };
    return { state: `shared ${pick(1, 2, 3)}`, scope: { ...scope, policy: {} }, options, abortAfterMs };
  }
  const privacy = (share: number) => ({ region: maybe(share, 'eu'), zeroRetention: maybe(share, true) });
  const policy = { ...privacy(0.08), providers: maybe(0.1, ids.slice(1), ids.slice(0, -1)) };
  const options = { ...timing, ...privacy(0.1), provider: maybe(0.2, ...ids), fallback: maybe(0.2, 'none', ...ids) };
  return { state: `call ${index}`, scope: { ...scope, policy }, options, abortAfterMs };
}

/** The rules of routing, written out again: whom a call may ask, in order. `undefined` if it must be refused. */
function permitted(providers, { scope: { policy }, options }) {
  const keeps = ({ abilities }, { region, zeroRetention }) =>
    (!region || abilities.regions.includes(region)) && (!zeroRetention || abilities.zeroRetention);
  const isAllowed = (provider) => (policy.providers?.includes(provider.id) ?? true) && keeps(provider, policy);
  const fitting = providers.filter((provider) => isAllowed(provider) && keeps(provider, options));
  const [pin, fallback] = [options.provider, options.fallback].map((id) => providers.find((each) => each.id === id));
  const first = pin ?? fitting[0];
  if (!first || !isAllowed(first) || (fallback && !isAllowed(fallback))) return undefined;
  const others = fitting.filter((each) => each !== first && (pin || options.fallback ? each === fallback : true));
  const region = policy.region ?? options.region;
  return [first, ...others].filter((each) => !each.isOff(keeps(each, { region }) ? region : undefined)).slice(0, 2);
}

async function simulate(seed: number) {
  const random = dice(seed);
  const sent = [];
  const ids = ['a', 'b', 'c', 'd'].slice(0, random.pick(1, 2, 2, 2, 3, 4));
  const providers = ids.map((id) => randomProvider(id, random, sent));
  const { store, troubled } = randomStore(random);
  const client = createRouter({ providers, store: troubled, onError() {} });
  for (const org of ['rich', 'poor']) await store.addCredits({ org, key: 'start', microActions: CREDITS[org] });

  const calls = await traffic({ count: CALLS, gapMs: random.pick(0, 5, 40, 250) }, async (index) => {
    const call = randomCall(index, ids, random);
    const controller = new AbortController();
    if (call.abortAfterMs !== undefined) void delay(call.abortAfterMs).then(() => controller.abort('aborted'));
    const startedMs = performance.now();
    const request = { ...oneQuestion, ...call.options, state: call.state, signal: controller.signal };
    const outcome = await client
      .for(call.scope)
      .ask(request)
      .catch((error) => error);
    return { ...call, outcome, tookMs: performance.now() - startedMs };
  });
  await vi.advanceTimersByTimeAsync(30_000);
  expect(await outcomeOf(client.close())).toBeUndefined();
  const pages = await Promise.all(Object.keys(CREDITS).map((org) => store.readLog({ org }, { limit: 1000 })));
  return { providers, calls, sent, store, rows: pages.flat().map(({ row }) => row) };
}

function checkRouting({ providers, sent }, call) {
  const { state, scope, options, outcome, abortAfterMs = Number.POSITIVE_INFINITY } = call;
  const isShared = state.startsWith('shared');
  const route = permitted(providers, call);
  const requests = sent.filter((each) => each.state === state);
  expect(call.tookMs, 'an abort ends it at once').toBeLessThanOrEqual(abortAfterMs);
  expect(
    (route ?? []).map(({ id }) => id),
    'only permitted providers are asked',
  ).toEqual(expect.arrayContaining(requests.map(({ id }) => id)));
  if (scope.policy.region) expect(requests.filter(({ region }) => region !== 'eu')).toEqual([]);
  if (outcome === 'aborted') return;
  if (!route) return expect(outcome).toMatchObject({ code: 'decision_rejected', attempts: [] });

  const made = outcome.attempts.filter((attempt) => attempt.outcome !== 'skipped');
  const asked = new Set(made.map(({ provider }) => provider));
  expect(made.length - asked.size, 'extra requests').toBeLessThanOrEqual(options.retries ?? 0);
  if (!isShared)
    expect(
      made.map(({ provider }) => provider),
      'attempts',
    ).toEqual(requests.map(({ id }) => id));
  if (!(outcome instanceof DecisionError)) return;

  if (outcome.code === 'decision_insufficient_credits' && made.length === 0) return expect(scope.org).toBe('poor');
  if (outcome.code === 'decision_rejected' && outcome.provider === route[0].id) {
    return expect(requests).toContainEqual(expect.objectContaining({ id: route[0].id, fault: 'rejection' }));
  }
  for (const { id, reactionTo } of route) {
    const { fault, afterMs } = reactionTo(state);
    expect(asked, 'every permitted provider is tried').toContain(id);
    expect(!fault && afterMs < options.timeoutMs, `${id} would have answered`).toBe(false);
  }
}

function checkRow({ providers, sent, rows }, { state, scope, outcome }) {
  if (outcome === 'aborted') return;
  const { decisionId, attempts, actions = 0 } = outcome;
  const own = rows.filter((row) => row.decisionId === decisionId);
  expect(own).toMatchObject([{ org: scope.org, agent: scope.agent, attempts, actions }]);
  expect(own[0].error?.code).toBe(outcome.code);
  if (outcome instanceof DecisionError) return;

  const { odds } = outcome.answers.yes;
  const { price } = providers.find(({ id }) => id === outcome.provider);
  expect(sent.find((each) => each.odds === odds)).toMatchObject({ id: outcome.provider, state });
  expect(actions).toBe(outcome.cached ? 0 : price.actions);
  const payers = rows.filter((row) => row.answers?.yes.odds === odds && row.actions > 0);
  expect(payers, 'an answer is paid for once, by the agent that gets it').toMatchObject([
    { org: scope.org, agent: scope.agent },
  ]);
}

test.each(Array.from({ length: SEEDS }, (_, index) => index + 1))('seed %i', async (seed) => {
  const run = await simulate(seed);
  const { calls, rows, sent, store } = run;
  for (const call of calls) {
    try {
      checkRouting(run, call);
      checkRow(run, call);
    } catch (error) {
      error.message += `\nin ${JSON.stringify(call)}`;
      throw error;
    }
  }

  expect(rows, 'one row for each call').toHaveLength(CALLS);
  for (const [org, credits] of Object.entries(CREDITS)) {
    const own = calls.filter(({ scope }) => scope.org === org);
    const charged = own.reduce((total, { outcome }) => total + micro(outcome.actions ?? 0), 0);
    expect(await store.balance(org), `the balance of ${org}`).toBe(credits && credits - charged);
  }
  expect(
    sent.filter(({ fault, signal }) => fault === 'hang' && !signal.aborted),
    'requests left running',
  ).toEqual([]);
  expect(vi.getTimerCount(), 'timers left running').toBe(0);
});
