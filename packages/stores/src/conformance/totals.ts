import { deepStrictEqual as equal } from 'node:assert';
import type { DecisionStore, LogFilter, TotalsFilter, UsageTotals } from '@decisions/router';
import { AWKWARD, type Check, DAY_MS, entry, rowsOf, START_MS } from './check';

const DAY: number = START_MS / DAY_MS;
const FAILED = { actions: 0, error: { code: 'decision_invalid', message: 'No.' } } as const;
const EMPTY = {
  agent: 'a',
  provider: undefined,
  decisionName: undefined,
  cached: 0,
  failed: 0,
  inputTokens: 0,
  microActions: 0,
  picoUsd: 0,
  unpriced: 0,
};

function byDay<Totals extends UsageTotals>(totals: readonly Totals[]): Totals[] {
  return totals.map((each) => ({ ...each })).sort((one, other) => one.day - other.day);
}

async function totalsOf(store: DecisionStore, org: string): ReturnType<DecisionStore['dailyTotals']> {
  return byDay(await store.dailyTotals({ org }));
}

export const TOTALS_CHECKS: Readonly<Record<string, Check>> = {
  async 'usage and dailyTotals add up each row once, by day, agent, provider and decision'(store, org) {
    const named = { provider: 'p', decisionName: AWKWARD };
    const entries = [
      entry(org, { ...named, inputTokens: 10, costUsd: 0.25 }, 7),
      entry(org, { ...named, inputTokens: 5, estimatedUsd: 0.5 }, DAY_MS - 1),
      entry(org, { ...named, cached: true, actions: 0, costUsd: 0 }, 3),
      entry(org, FAILED, DAY_MS),
      entry(`${org}-2`, named),
    ];
    await Promise.all(entries.map((each) => store.record([each, each])));
    await store.record(entries);
    const counts = { calls: 3, cached: 1, inputTokens: 15, microActions: 10_000, picoUsd: 25e10, unpriced: 1 };
    const first = { ...EMPTY, ...named, ...counts, day: DAY };
    const second = { ...EMPTY, day: DAY + 1, calls: 1, failed: 1 };
    const midnightMs = START_MS + DAY_MS;
    equal(byDay(await store.usage({ org })), [first, second]);
    equal(await totalsOf(store, org), [
      { ...first, estimatedPicoUsd: 5e11, firstAtMs: START_MS + 3, lastAtMs: midnightMs - 1, prunedUntilMs: 0 },
      { ...second, estimatedPicoUsd: 0, firstAtMs: midnightMs, lastAtMs: midnightMs, prunedUntilMs: 0 },
    ]);
  },

  async 'a recent row that is sent again after a prune is neither charged nor counted again'(store, org) {
    await store.addCredits({ org, key: 'first', microActions: 100_000 });
    const at = new Date(Date.now() - DAY_MS / 2).toISOString();
    const [pruned, fresh] = [entry(org, { at }), entry(org, { at })];
    await store.record([pruned]);
    equal(await store.pruneLog({ org }), 1);
    equal([...(await store.record([pruned]))], [[org, 95_000]]);
    equal([...(await store.record([pruned, fresh]))], [[org, 90_000]]);
    equal(await rowsOf(store, { org }), [fresh.row]);
    equal((await totalsOf(store, org))[0]?.calls, 2);
  },

  async 'dollars are summed as whole trillionths, and do not overflow'(store, org) {
    const costs = [1234.567890123456, 0.1, 0.2, 1e-12, 4e-13, 2.5e-12];
    for (const costUsd of costs) await store.record([entry(org, { costUsd })]);
    for (const _ of [1, 2]) await store.record(Array.from({ length: 10 }, () => entry(org, { costUsd: 1e6 }, DAY_MS)));
    for (const totals of [await store.usage({ org }), await store.dailyTotals({ org })]) {
      equal(
        byDay(totals).map(({ picoUsd }) => picoUsd),
        [1_234_867_890_123_460, 2e19],
      );
    }
  },

  async 'dailyTotals honours every filter'(store, org) {
    await store.record([
      entry(org, { provider: 'p' }),
      entry(org, { agent: AWKWARD }, DAY_MS),
      entry(org, { decisionName: 'n' }, 2 * DAY_MS),
    ]);
    const expected: [Omit<TotalsFilter, 'org'>, number[]][] = [
      [{ provider: 'p' }, [0]],
      [{ agent: AWKWARD }, [1]],
      [{ decisionName: 'n' }, [2]],
      [{ sinceDay: DAY + 1 }, [1, 2]],
      [{ untilDay: DAY + 1 }, [0]],
    ];
    for (const [filter, days] of expected)
      equal([filter, byDay(await store.dailyTotals({ org, ...filter })).map(({ day }) => day - DAY)], [filter, days]);
  },

  async 'usage honours every filter'(store, org) {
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
      const totals = await store.usage({ org, ...filter });
      equal(
        [filter, Object.fromEntries(totals.map((each) => [each.decisionName, each.microActions]))],
        [filter, byName],
      );
    }
  },

  async 'totals outlive erasing and pruning, and say how far a prune went'(store, org) {
    const erased = entry(org, { costUsd: 0.5 }, 5);
    const labelled = entry(org, { labels: { a: true } }, 1);
    await store.record([labelled, erased, entry(org, {}, 9), entry(org, {}, DAY_MS), entry(`${org}-2`)]);
    const [first, second] = await totalsOf(store, org);
    await store.eraseLog([{ ...erased.row, erased: true }]);
    equal(await totalsOf(store, org), [first, second]);
    // The second prune deletes only the labelled row, which is older.
    for (const keepLabelled of [true, false]) {
      equal(await store.pruneLog({ org, untilMs: START_MS + 8 }, { keepLabelled }), 1);
      equal(await totalsOf(store, org), [{ ...first, prunedUntilMs: START_MS + 6 }, second]);
    }
    await store.record([entry(org, {}, 2)]);
    const [{ calls, prunedUntilMs } = {}] = await totalsOf(store, org);
    equal([calls, prunedUntilMs, (await totalsOf(store, `${org}-2`))[0]?.prunedUntilMs], [4, START_MS + 6, 0]);
  },
};
