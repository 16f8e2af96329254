import { withoutUndefined } from '@decisions/protocol/internal';
import { LRUCache } from 'lru-cache';
import { ownerKey } from '../model/owner';
import type { DefinitionKey, StoredDefinition } from '../model/stored/definition';
import { memoryLog } from './memory-log';
import { type DecisionStore, grantOf, type OrgCredit } from './port';

const MAX_CACHE_CHARACTERS: number = 16 * 1024 * 1024;

interface Account {
  balance: number;
  readonly topUps: Map<string, number>;
  /** By holder. */
  readonly holds: Map<string, { readonly amount: number; readonly expiresAtMs: number }>;
}

/** A store in this process. It keeps the newest 10,000 log rows, as many queued and labelled ones, and 16 million characters of cached answers. */
export function memoryStore(): DecisionStore {
  const accounts = new Map<string, Account>();
  const definitions = new Map<string, StoredDefinition[]>();
  const cache = new LRUCache<string, string>({
    maxSize: MAX_CACHE_CHARACTERS,
    sizeCalculation: (value, key) => value.length + key.length,
  });
  const { append, ...log } = memoryLog();
  const allOf = (owner: DefinitionKey | Omit<DefinitionKey, 'name'>): StoredDefinition[] =>
    definitions.get(ownerKey(owner)) ?? [];
  const versionsOf = (key: DefinitionKey): StoredDefinition[] => allOf(key).filter(({ name }) => name === key.name);

  return {
    ...log,
    balance: async (org) => accounts.get(org)?.balance,
    async addCredits({ org, key, microActions }) {
      const account = accounts.get(org) ?? { balance: 0, topUps: new Map(), holds: new Map() };
      accounts.set(org, account);
      if (!account.topUps.has(key)) {
        account.topUps.set(key, microActions);
        account.balance += microActions;
      }
      return { balance: account.balance, microActions: account.topUps.get(key) };
    },
    async hold({ holder, ttlMs, requests }) {
      const credits = new Map<string, OrgCredit>();
      for (const request of requests) {
        const account = accounts.get(request.org);
        if (!account) continue;
        const credit = { balance: account.balance, heldByOthers: 0 };
        for (const [other, { amount, expiresAtMs }] of account.holds) {
          if (other !== holder && expiresAtMs > Date.now()) credit.heldByOthers += amount;
          else account.holds.delete(other);
        }
        account.holds.set(holder, { amount: grantOf(request, credit), expiresAtMs: Date.now() + ttlMs });
        credits.set(request.org, credit);
      }
      return credits;
    },
    async record(entries) {
      const balances = new Map<string, number>();
      for (const entry of entries) {
        const isNew = append(entry);
        const account = accounts.get(entry.row.org);
        if (!account) continue;
        if (isNew) account.balance -= entry.microActions;
        balances.set(entry.row.org, account.balance);
      }
      return balances;
    },

    async pushDefinition(key, json) {
      const latest = versionsOf(key).at(-1);
      if (latest?.json === json) return { version: latest.version, created: false };
      const version = (latest?.version ?? 0) + 1;
      definitions.set(ownerKey(key), [
        ...allOf(key),
        withoutUndefined({
          name: key.name,
          version,
          current: false,
          pushedAtMs: Date.now(),
          json,
          shadow: latest?.shadow,
        }),
      ]);
      return { version, created: true };
    },
    async publishDefinition(key, version) {
      if (!versionsOf(key).some((each) => each.version === version)) return false;
      const published = allOf(key).map((each) =>
        each.name === key.name ? { ...each, current: each.version === version } : each,
      );
      definitions.set(ownerKey(key), published);
      return true;
    },
    async shadowDefinition(key, shadow) {
      const changed = allOf(key).map(({ shadow: earlier, ...each }) =>
        withoutUndefined({ ...each, shadow: each.name === key.name ? shadow : earlier }),
      );
      definitions.set(ownerKey(key), changed);
    },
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
