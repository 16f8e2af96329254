import { deepStrictEqual as equal } from 'node:assert';
import { setTimeout as sleep } from 'node:timers/promises';
import { runChecks } from '@decisions/protocol/internal';
import type { DecisionStore } from '@decisions/router';
import { STORE_METHODS } from '@decisions/router/internal';
import { CAP_CHECKS } from './caps';
import { AWKWARD, type Check, DAY_MS } from './check';
import { CREDIT_CHECKS } from './credits';
import { DEFINITION_CHECKS } from './definitions';
import { LOG_CHECKS } from './log';
import { REVIEW_CHECKS } from './reviews';
import { TOTALS_CHECKS } from './totals';

/**
 * Checks that a store keeps its contract, and throws with everything that it lacks or got wrong. Returns the names of
 * the checks. It writes only under orgs and keys of its own, named `conformance-…`, and leaves them behind.
 */
export async function checkStore(store: DecisionStore): Promise<string[]> {
  const missing = [...STORE_METHODS, 'cache' as const].filter((name) => !store[name]);
  if (missing.length > 0) throw new Error(`The store lacks ${missing.join(', ')}. Implement all of DecisionStore.`);
  const all = {
    ...CREDIT_CHECKS,
    ...CAP_CHECKS,
    ...LOG_CHECKS,
    ...TOTALS_CHECKS,
    ...REVIEW_CHECKS,
    ...DEFINITION_CHECKS,
    ...OTHER_CHECKS,
  };
  const checks = Object.entries(all).map(([name, check]) => [
    name,
    () => check(store, `conformance-${crypto.randomUUID()}`),
  ]);
  return runChecks('The store', Object.fromEntries(checks));
}

const OTHER_CHECKS: Readonly<Record<string, Check>> = {
  async 'the cache keeps the latest value until it expires'({ cache }, key) {
    await cache.set(key, 'old', 60_000);
    await cache.set(key, AWKWARD, 60_000);
    await cache.set(`${key}-2`, 'brief', 1);
    await sleep(20);
    equal([await cache.get(key), await cache.get(`${key}-2`)], [AWKWARD, undefined]);
  },

  async 'a mark of erasure keeps its latest time, with its fraction, for a week'(store, key) {
    const [old, recent, absent] = [`${key}-old`, `${key}-recent`, `${key}-absent`];
    const nowMs = Date.now() + 0.001;
    const oldMs = nowMs - 6.9 * DAY_MS;
    await store.markErased([old, recent], oldMs);
    await store.markErased([recent], nowMs);
    await store.markErased([recent], nowMs - 1);
    equal(Object.fromEntries(await store.readErased([old, recent, absent])), { [old]: oldMs, [recent]: nowMs });
    equal((await store.readErased([])).size, 0);
  },

  async 'it can be used again after close'(store, org) {
    await store.addCredits({ org, key: 'k', microActions: 1 });
    await store.close();
    equal(await store.balance(org), 1);
    await store.close();
  },
};
