import { deepStrictEqual as equal, ok } from 'node:assert';
import type { LogFilter } from '@decisions/router';
import { AWKWARD, type Check, entry, rowsIn, rowsOf, START_MS } from './check';

export const LOG_CHECKS: Readonly<Record<string, Check>> = {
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
    const [a, b, c, d] = rowsIn(entries);
    const first = await store.readLog({ org }, { limit: 2 });
    const seq = first[1]?.seq ?? 0;
    const second = await store.readLog({ org }, { limit: 5, before: { atMs: START_MS + 5, seq } });
    equal(rowsIn([...first, ...second]), [d, b, a, c]);
    equal(rowsIn(await store.tailLog({ org }, { limit: 1, afterSeq: seq })), [c]);
    equal(await store.lastSeq(org), first[0]?.seq);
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

  async 'eraseLog replaces its rows, and keeps their charges'(store, org) {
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
