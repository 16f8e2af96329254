import { deepStrictEqual as equal } from 'node:assert';
import { setTimeout as sleep } from 'node:timers/promises';
import type { DecisionStore, OrgCredit, Spend } from '@decisions/router';
import { AWKWARD, type Check, checkRace, DAY_MS, entry, holdOne, START_MS } from './check';

/** The first of a month of 31 days. */
const FIRST: number = START_MS / DAY_MS;
const PICO = 1e-12;

interface Wanted extends Partial<Spend> {
  readonly keep?: number;
  readonly want?: number;
  readonly wantActions?: number;
  readonly today?: number;
  readonly ttlMs?: number;
}

function hold(store: DecisionStore, org: string, holder: string, wanted: Wanted = {}): Promise<OrgCredit | undefined> {
  const { keep = 0, want = 0, wantActions = 0, today = FIRST, day = Infinity, month = Infinity, ttlMs } = wanted;
  return holdOne(store, holder, { org, ttlMs, want: wantActions, usd: { keep, want, today, caps: { day, month } } });
}

/** The actions and the dollars that all holders hold. */
async function held(store: DecisionStore, org: string): Promise<(number | undefined)[]> {
  const credit = await hold(store, org, 'onlooker');
  return [credit?.heldByOthers, credit?.usd?.heldByOthers];
}

export const CAP_CHECKS: Readonly<Record<string, Check>> = {
  async 'spend counts every row of the org once, by UTC day and month, however late it comes'(store, org) {
    const entries = [
      entry(org, { costUsd: 1 * PICO }, 31 * DAY_MS),
      entry(org, { costUsd: 10 * PICO, agent: 'b', purpose: 'shadow' }, 31 * DAY_MS - 1),
      entry(org, { costUsd: 100 * PICO, estimatedUsd: 200 * PICO }),
      entry(org, { estimatedUsd: 1000 * PICO }, -1),
      entry(`${org}-2`, { costUsd: 1 }),
    ];
    for (const each of entries) await store.record([each]);
    await store.record(entries);
    await store.pruneLog({ org });
    const expected = [
      [-1, { day: 1000, month: 1000 }],
      [0, { day: 300, month: 310 }],
      [1, { day: 0, month: 310 }],
      [30, { day: 10, month: 310 }],
      [31, { day: 1, month: 1 }],
    ] as const;
    for (const [offset, spent] of expected)
      equal([offset, { ...(await hold(store, org, 'a', { today: FIRST + offset }))?.usd?.spent }], [offset, spent]);
    equal(await store.balance(org), undefined);
  },

  async 'hold gives the dollars that are free under the nearer cap, replaces an earlier hold, and expires'(store, org) {
    const first = await hold(store, org, 'a', { want: 7, wantActions: 5, day: 10 });
    equal(
      [first?.balance, { ...first?.usd?.spent }, await held(store, org)],
      [undefined, { day: 0, month: 0 }, [0, 7]],
    );
    await store.record([entry(org, { costUsd: 2 * PICO }), entry(org, { costUsd: 20 * PICO }, DAY_MS)]);
    const steps: [holder: string, Wanted, heldInAll: number][] = [
      [AWKWARD, { want: 7, day: 10, month: 100 }, 8],
      [AWKWARD, { want: 7, day: 100, month: 32 }, 10],
      [AWKWARD, { want: 7 }, 14],
      [AWKWARD, { keep: 9, want: 7, day: 10 }, 16],
      [AWKWARD, {}, 7],
      ['a', { keep: 2, ttlMs: 1 }, 0],
    ];
    for (const [holder, wanted, heldInAll] of steps) {
      await hold(store, org, holder, wanted);
      await sleep(5);
      equal([wanted, await held(store, org)], [wanted, [0, heldInAll]]);
    }
  },

  async 'a holder that lacks credit or dollars holds neither'(store, org) {
    await store.addCredits({ org, key: 'k', microActions: 10 });
    await hold(store, org, 'a', { wantActions: 4, want: 10, day: 10 });
    await hold(store, org, 'b', { wantActions: 4, want: 5, day: 10 });
    equal(await held(store, org), [4, 10]);
    await hold(store, org, 'a', { wantActions: 10, want: 1, day: 10 });
    await hold(store, org, 'b', { wantActions: 4, want: 5, day: 10 });
    equal(await held(store, org), [10, 1]);
  },

  async 'holders that race never hold more than the cap, even of an org that is new'(store, org) {
    await checkRace(async (holder) => (await hold(store, org, holder, { want: 4, month: 10 }))?.usd?.heldByOthers);
  },
};
