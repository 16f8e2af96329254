import { withoutUndefined } from '@decisions/protocol/internal';
import { LRUCache } from 'lru-cache';
import { type Amount, NOTHING, plus } from '../model/money';
import { type Owner, ownerKey } from '../model/owner';
import type { DefinitionKey, StoredDefinition } from '../model/stored/definition';
import { memoryLog } from './memory-log';
import { memoryTotals } from './memory-totals';
import { type DecisionStore, ERASURES_KEPT_MS, grantOf, type OrgCredit } from './port';

const MAX_CACHE_CHARACTERS: number = 16 * 1024 * 1024;

interface Account {
  /** Absent for an org that has only a cap. */
  balance?: number;
  readonly topUps: Map<string, number>;
  /** By holder. */
  readonly holds: Map<string, { readonly amount: Amount; readonly expiresAtMs: number }>;
}

/** A store in this process. It keeps the newest 10,000 log rows, as many queued and labelled ones, and 16 million characters of cached answers. */
export function memoryStore(): DecisionStore {
  const accounts = new Map<string, Account>();
  const definitions = new Map<string, StoredDefinition[]>();
  const cache = new LRUCache<string, string>({
    maxSize: MAX_CACHE_CHARACTERS,
    sizeCalculation: (value, key) => value.length + key.length,
  });
  const erasedAtMs = new Map<string, number>();
  const totals = memoryTotals((org) => accounts.has(org));
  const { append, ...log } = memoryLog(totals.add);
  const accountOf = (org: string): Account => {
    if (!accounts.has(org)) accounts.set(org, { topUps: new Map(), holds: new Map() });
    return accounts.get(org) as Account;
  };
  const allOf = (owner: Owner): StoredDefinition[] => definitions.get(ownerKey(owner)) ?? [];
  const versionsOf = (key: DefinitionKey): StoredDefinition[] => allOf(key).filter(({ name }) => name === key.name);
  const changeVersions = (key: DefinitionKey, change: (stored: StoredDefinition) => StoredDefinition): void =>
    void definitions.set(
      ownerKey(key),
      allOf(key).map((each) => (each.name === key.name ? withoutUndefined(change(each)) : each)),
    );

  return {
    ...log,
    balance: async (org) => accounts.get(org)?.balance,
    async addCredits({ org, key, microActions }) {
      const account = accountOf(org);
      const earlier = account.topUps.get(key);
      account.topUps.set(key, earlier ?? microActions);
      account.balance = (account.balance ?? 0) + (earlier === undefined ? microActions : 0);
      return { balance: account.balance, microActions: earlier ?? microActions };
    },
    async hold({ holder, ttlMs, requests }) {
      const credits = new Map<string, OrgCredit>();
      for (const request of requests) {
        const { org, usd } = request;
        const account = usd ? accountOf(org) : accounts.get(org);
        if (!account) continue;
        let others = NOTHING;
        for (const [other, hold] of account.holds) {
          if (other === holder) continue;
          if (hold.expiresAtMs > Date.now()) others = plus(others, hold.amount);
          else account.holds.delete(other);
        }
        const { balance } = account;
        const heldByOthers = others.microActions;
        const dollars = usd && { spent: totals.spendOf(org, usd.today), heldByOthers: others.picoUsd };
        const credit: OrgCredit = dollars ? { balance, heldByOthers, usd: dollars } : { balance, heldByOthers };
        account.holds.set(holder, { amount: grantOf(request, credit), expiresAtMs: Date.now() + ttlMs });
        if (usd || balance !== undefined) credits.set(org, credit);
      }
      return credits;
    },
    async record(entries) {
      const balances = new Map<string, number>();
      for (const { row, microActions } of entries) {
        const isNew = append(row);
        const account = accounts.get(row.org);
        if (account?.balance === undefined) continue;
        if (isNew) account.balance -= microActions;
        balances.set(row.org, account.balance);
      }
      return balances;
    },
    dailyTotals: async (filter) => totals.select(filter),

    async markErased(keys, atMs) {
      for (const [key, earlierMs] of erasedAtMs) {
        if (earlierMs > atMs - ERASURES_KEPT_MS) break;
        erasedAtMs.delete(key);
      }
      for (const key of keys) {
        const latestMs = Math.max(atMs, erasedAtMs.get(key) ?? atMs);
        // The map stays in order of time, so that the old ones are at its front.
        erasedAtMs.delete(key);
        erasedAtMs.set(key, latestMs);
      }
    },
    readErased: async (keys) =>
      new Map(keys.flatMap((key) => (erasedAtMs.has(key) ? [[key, erasedAtMs.get(key) as number]] : []))),

    async pushDefinition(key, json) {
      const latest = versionsOf(key).at(-1);
      if (latest?.json === json) return { version: latest.version, created: false };
      const version = (latest?.version ?? 0) + 1;
      const pushed = { name: key.name, version, current: false, pushedAtMs: Date.now(), json, shadow: latest?.shadow };
      definitions.set(ownerKey(key), [...allOf(key), withoutUndefined(pushed)]);
      return { version, created: true };
    },
    async publishDefinition(key, version) {
      if (!versionsOf(key).some((each) => each.version === version)) return false;
      changeVersions(key, (each) => ({ ...each, current: each.version === version }));
      return true;
    },
    shadowDefinition: async (key, shadow) => changeVersions(key, (each) => ({ ...each, shadow })),
    readDefinition: async (key, version) =>
      versionsOf(key).find((each) => (version === undefined ? each.current : each.version === version)),
    listDefinitions: async (owner) => allOf(owner).map(({ json: _, ...summary }) => summary),

    cache: {
      get: async (key) => cache.get(key),
      set: async (key, value, ttl) => void cache.set(key, value, { ttl }),
    },
    close: async () => {},
  };
}
