// Checks of the store's optional methods. Each passes a store that does not have its method.
import { deepStrictEqual as equal } from 'node:assert';
import { setTimeout as sleep } from 'node:timers/promises';
import type { DecisionStore, LogFilter, OrgCredit } from '@decisions/router';
import { AWKWARD, type Check, entry, rowsOf } from './check';

async function holdOne(
  store: DecisionStore,
  holder: string,
  { org, keep = 0, want = 0, ttlMs = 60_000 }: { org: string; keep?: number; want?: number; ttlMs?: number },
): Promise<OrgCredit | undefined> {
  const credit = (await store.hold?.({ holder, ttlMs, requests: [{ org, keep, want }] }))?.get(org);
  return credit && { ...credit };
}

export const OPTIONAL_CHECKS: Readonly<Record<string, Check>> = {
  async 'hold gives what is free, replaces an earlier hold, and expires'(store, org) {
    if (!store.hold) return;
    equal(await holdOne(store, 'a', { org, want: 5 }), undefined);
    await store.addCredits({ org, key: 'k', microActions: 10 });
    equal(await holdOne(store, 'a', { org, want: 7 }), { balance: 10, heldByOthers: 0 });
    equal(await holdOne(store, AWKWARD, { org, want: 7 }), { balance: 10, heldByOthers: 7 });
    equal(await holdOne(store, 'a', { org, keep: 12 }), { balance: 10, heldByOthers: 3 });
    equal(await holdOne(store, AWKWARD, { org }), { balance: 10, heldByOthers: 12 });
    equal(await holdOne(store, 'a', { org, keep: 2, ttlMs: 1 }), { balance: 10, heldByOthers: 0 });
    await sleep(20);
    equal(await holdOne(store, 'c', { org }), { balance: 10, heldByOthers: 0 });
  },

  async 'holders that race never hold more than the balance'(store, org) {
    if (!store.hold) return;
    await store.addCredits({ org, key: 'k', microActions: 10 });
    const credits = await Promise.all([...'abcdefgh'].map((holder) => holdOne(store, holder, { org, want: 4 })));
    equal(
      credits.map((credit) => credit?.heldByOthers ?? 0).sort((a, b) => a - b),
      [0, 4, 8, 10, 10, 10, 10, 10],
    );
  },

  async 'usageByDecision splits by name, and honours every filter'(store, org) {
    if (!store.usageByDecision) return;
    await store.record([
      entry(org, { decisionName: AWKWARD, decisionVersion: 2, subject: AWKWARD, model: 'm', purpose: 'evaluation' }),
      entry(org, { decisionName: AWKWARD, decisionVersion: 21, model: 'm2', purpose: 'live' }),
      entry(org),
    ]);
    const expected: [Omit<LogFilter, 'org'>, Record<string, number>][] = [
      [{}, { [AWKWARD]: 10_000, undefined: 5000 }],
      [{ subject: AWKWARD }, { [AWKWARD]: 5000 }],
      [{ decisionVersion: 2 }, { [AWKWARD]: 5000 }],
      [{ model: 'm' }, { [AWKWARD]: 5000 }],
      [{ purpose: 'live' }, { [AWKWARD]: 5000, undefined: 5000 }],
    ];
    for (const [filter, byName] of expected) {
      const totals = await store.usageByDecision({ org, ...filter });
      equal(
        [filter, Object.fromEntries(totals.map((each) => [each.decisionName, each.microActions]))],
        [filter, byName],
      );
    }
  },

  async 'eraseLog replaces its rows, and keeps their charges'(store, org) {
    if (!store.eraseLog) return;
    await store.addCredits({ org, key: 'k', microActions: 20_000 });
    const [theirs, other] = [entry(org, { subject: AWKWARD, state: { size: 1, text: 'x' } }), entry(org, {}, 1)];
    await store.record([theirs, other]);
    const usage = await store.usage({ org });
    const { subject, state, ...kept } = theirs.row;
    await store.eraseLog([
      { ...kept, erased: true },
      { ...other.row, org: `${org}-2`, erased: true },
    ]);
    equal(await rowsOf(store, { org }), [other.row, { ...kept, erased: true }]);
    equal([await store.balance(org), await store.usage({ org })], [10_000, usage]);
  },
};
