import { deepStrictEqual as equal, ok } from 'node:assert';
import { setTimeout as sleep } from 'node:timers/promises';
import { runChecks } from '@decisions/protocol/internal';
import type { DecisionStore, LogEntry, LogFilter } from '@decisions/router';
import { AWKWARD, type Check, entry, rowsOf, START_MS } from './check';
import { OPTIONAL_CHECKS } from './optional';
import { REVIEW_CHECKS } from './reviews';

const DAY_MS = 86_400_000;

/**
 * Checks that a store keeps its contract, optional methods included if it has them, and throws with everything that it
 * got wrong. Returns the names of the checks that every store must pass. It writes only under orgs and keys of its own,
 * named `conformance-…`, and leaves them behind.
 */
export async function checkStore(store: DecisionStore): Promise<string[]> {
  const checks = Object.entries({ ...CHECKS, ...OPTIONAL_CHECKS, ...REVIEW_CHECKS }).map(([name, check]) => [
    name,
    () => check(store, `conformance-${crypto.randomUUID()}`),
  ]);
  await runChecks('The store', Object.fromEntries(checks));
  return Object.keys(CHECKS);
}

const CHECKS: Readonly<Record<string, Check>> = {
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

  async 'a row comes back whole'(store, org) {
    const answers = JSON.parse('{"__proto__":{"type":"odds","odds":0.1},"b":{"type":"refused"}}');
    const written = entry(org, {
      agent: AWKWARD,
      answers,
      state: { size: 3, text: `\0\uD83D${AWKWARD}` },
      costUsd: 1e-9,
    });
    await store.record([written]);
    equal(await rowsOf(store, { org, agent: AWKWARD }), [written.row]);
  },

  async 'each filter selects its rows, and no row crosses an org'(store, org) {
    const entries = [
      entry(org, { provider: 'p' }, 0),
      entry(org, { agent: 'A', decisionName: 'n' }, 1),
      entry(org, { error: { code: 'decision_timeout', message: 'Late.' } }, 2),
      entry(`${org}-2`, { provider: 'p', decisionName: 'n' }, 1),
    ];
    await store.record(entries);
    const expected: [Omit<LogFilter, 'org'>, number[]][] = [
      [{}, [2, 1, 0]],
      [{ agent: 'a' }, [2, 0]],
      [{ sinceMs: START_MS + 1, untilMs: START_MS + 2 }, [1]],
      [{ provider: 'p' }, [0]],
      [{ decisionName: 'n' }, [1]],
      [{ decisionId: entries[1]?.row.decisionId }, [1]],
      [{ decisionId: entries[3]?.row.decisionId }, []],
      [{ error: true }, [2]],
      [{ error: false }, [1, 0]],
      [{ error: 'decision_timeout' }, [2]],
      [{ error: 'decision_rejected' }, []],
    ];
    for (const [filter, positions] of expected) {
      equal([filter, await rowsOf(store, { org, ...filter })], [filter, positions.map((at) => entries[at]?.row)]);
    }
  },

  async 'pages go by time, and the tail by order of writing'(store, org) {
    equal(await store.lastSeq(org), 0);
    const entries = [5, 5, 1, 5].map((offsetMs) => entry(org, {}, offsetMs));
    await store.record(entries);
    const [a, b, c, d] = entries.map(({ row }) => row);
    const first = await store.readLog({ org }, { limit: 2 });
    const seq = first[1]?.seq ?? 0;
    const second = await store.readLog({ org }, { limit: 5, before: { atMs: START_MS + 5, seq } });
    equal(
      [...first, ...second].map(({ row }) => row),
      [d, b, a, c],
    );
    equal(
      (await store.tailLog({ org }, { limit: 1, afterSeq: seq })).map(({ row }) => row),
      [c],
    );
    equal(await store.lastSeq(org), first[0]?.seq);
  },

  async 'usage adds up by day, agent and provider'(store, org) {
    await store.record([
      entry(org, { provider: 'p', inputTokens: 10, costUsd: 0.25 }),
      entry(org, { provider: 'p', inputTokens: 5 }, DAY_MS - 1),
      entry(org, { provider: 'p', cached: true, actions: 0, costUsd: 0 }),
      entry(org, { actions: 0, error: { code: 'decision_invalid', message: 'No.' } }, DAY_MS),
    ]);
    const day = START_MS / DAY_MS;
    equal(
      (await store.usage({ org })).sort((x, y) => x.day - y.day),
      [
        {
          day,
          agent: 'a',
          provider: 'p',
          calls: 3,
          cached: 1,
          failed: 0,
          inputTokens: 15,
          microActions: 10_000,
          costUsd: 0.25,
          unpriced: 1,
        },
        {
          day: day + 1,
          agent: 'a',
          provider: undefined,
          calls: 1,
          cached: 0,
          failed: 1,
          inputTokens: 0,
          microActions: 0,
          costUsd: 0,
          unpriced: 0,
        },
      ],
    );
  },

  async 'pruning leaves the balance, newer rows and other orgs, and reuses no seq'(store, org) {
    await store.addCredits({ org, key: 'k', microActions: 20_000 });
    await store.record([entry(`${org}-2`), entry(org, {}, 9), entry(org)]);
    const lastSeq = await store.lastSeq(org);
    equal(await store.pruneLog({ org, untilMs: START_MS + 9 }), 1);
    equal(await store.balance(org), 10_000);
    equal([(await rowsOf(store, { org })).length, (await rowsOf(store, { org: `${org}-2` })).length], [1, 1]);
    await store.record([entry(org)]);
    ok((await store.lastSeq(org)) > lastSeq, 'a seq was used again');
  },

  async 'versions count up, publish and roll back'(store, org) {
    const key = { org, agent: 'a', name: AWKWARD };
    equal(await store.pushDefinition(key, '{"b":1,"a":2}'), { version: 1, created: true });
    equal(await store.pushDefinition(key, '{"b":1,"a":2}'), { version: 1, created: false });
    equal(await store.readDefinition(key), undefined);
    const pushed = await Promise.all(['2', '3', '4'].map((json) => store.pushDefinition(key, json)));
    equal(pushed.map(({ version }) => version).sort(), [2, 3, 4]);
    equal(
      [
        await store.publishDefinition(key, 3),
        await store.publishDefinition(key, 1),
        await store.publishDefinition(key, 5),
      ],
      [true, true, false],
    );
    equal((await store.readDefinition(key))?.json, '{"b":1,"a":2}');
    equal((await store.readDefinition(key, 3))?.current, false);
    equal(
      (await store.listDefinitions(key)).filter(({ current }) => current).map(({ version }) => version),
      [1],
    );
  },

  async 'no definition crosses an org or an agent'(store, org) {
    const key = { org, agent: 'a', name: 'n' };
    await store.pushDefinition(key, '1');
    await store.publishDefinition(key, 1);
    for (const other of [
      { ...key, agent: 'A' },
      { ...key, org: `${org}-2` },
    ]) {
      equal(
        [
          await store.readDefinition(other),
          await store.publishDefinition(other, 1),
          await store.listDefinitions(other),
        ],
        [undefined, false, []],
      );
    }
  },

  async 'the cache keeps the latest value until it expires'({ cache }, key) {
    await cache.set(key, 'old', 60_000);
    await cache.set(key, AWKWARD, 60_000);
    await cache.set(`${key}-2`, 'brief', 1);
    await sleep(20);
    equal([await cache.get(key), await cache.get(`${key}-2`)], [AWKWARD, undefined]);
  },

  async 'it can be used again after close'(store, org) {
    await store.addCredits({ org, key: 'k', microActions: 1 });
    await store.close();
    equal(await store.balance(org), 1);
    await store.close();
  },
};
