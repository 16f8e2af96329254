import { deepStrictEqual as equal } from 'node:assert';
import { setTimeout as sleep } from 'node:timers/promises';
import type { LogEntry } from '@decisions/router';
import { AWKWARD, type Check, checkRace, entry, holdOne, rowsOf } from './check';

export const CREDIT_CHECKS: Readonly<Record<string, Check>> = {
  async 'an org is unmetered until its first top-up'(store, org) {
    equal(new Map(await store.record([entry(org)])), new Map());
    equal(await store.balance(org), undefined);
    equal(await store.addCredits({ org, key: 'k', microActions: 7 }), { balance: 7, microActions: 7 });
  },

  async 'a top-up counts once for each org and key'(store, org) {
    const microActions = 999_999_999_999_999;
    await Promise.all([1, 2, 3].map(() => store.addCredits({ org, key: AWKWARD, microActions })));
    equal(await store.addCredits({ org, key: AWKWARD, microActions: 5 }), { balance: microActions, microActions });
    equal(await store.addCredits({ org: `${org}-2`, key: AWKWARD, microActions: 5 }), { balance: 5, microActions: 5 });
  },

  async 'each decisionId is written and charged once, even past zero'(store, org) {
    await store.addCredits({ org, key: 'k', microActions: 10_000 });
    const entries = Array.from({ length: 10 }, () => entry(org));
    await Promise.all(entries.map((each) => store.record([each, each, entries[0] as LogEntry])));
    equal(new Map(await store.record(entries)), new Map([[org, -40_000]]));
    equal(await store.balance(org), -40_000);
    equal((await rowsOf(store, { org })).length, 10);
  },

  async 'hold gives what is free, replaces an earlier hold, and expires'(store, org) {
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
    await store.addCredits({ org, key: 'k', microActions: 10 });
    await checkRace(async (holder) => (await holdOne(store, holder, { org, want: 4 }))?.heldByOthers);
  },
};
