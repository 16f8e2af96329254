import { LRUCache } from 'lru-cache';
import { type Spend, spendIn } from '../model/money';
import { addInto, type DailyTotals, groupKey, type RunningTotals } from '../model/stored/totals';
import type { TotalsFilter } from './port';

const MAX_ORGS = 50_000;
const GROUP_FIELDS = ['agent', 'provider', 'decisionName'] as const;

interface OrgTotals {
  readonly byGroup: Map<string, RunningTotals>;
  /** Most rows belong with the one before, and then need no key. */
  latest?: RunningTotals;
  /** Totals of some org up to this day had been dropped when these began, and they may have been this org's. */
  readonly lostUntilDay: number;
}

export type MemoryTotals = ReturnType<typeof memoryTotals>;

/** Keeps the totals of every org that `mustKeep`, and of the 50,000 others that were last active. */
export function memoryTotals(mustKeep: (org: string) => boolean) {
  const kept = new Map<string, OrgTotals>();
  let lostUntilDay = -Infinity;
  const recent = new LRUCache<string, OrgTotals>({
    maxSize: MAX_ORGS,
    sizeCalculation: () => 1,
    dispose(totals, org) {
      if (mustKeep(org)) kept.set(org, totals);
      else for (const { day } of totals.byGroup.values()) lostUntilDay = Math.max(lostUntilDay, day + 1);
    },
  });
  const peek = (org: string): OrgTotals | undefined => recent.peek(org) ?? kept.get(org);

  return {
    /** Returns the totals that now include these. */
    add(org: string, added: DailyTotals): RunningTotals {
      let totals = recent.get(org) ?? kept.get(org);
      if (!totals) {
        totals = { byGroup: new Map(), lostUntilDay };
        recent.set(org, totals);
      }
      const { latest, byGroup } = totals;
      const earlier = latest && isSameGroup(latest, added) ? latest : byGroup.get(groupKey(added));
      // A copy, since adding into `added` would change the hidden class that every row's totals share.
      totals.latest = earlier ?? structuredClone(added);
      if (earlier) addInto(earlier, added);
      else byGroup.set(groupKey(added), totals.latest);
      return totals.latest;
    },
    select(filter: TotalsFilter): DailyTotals[] {
      const { org, sinceDay = -Infinity, untilDay = Infinity } = filter;
      const totals = peek(org);
      if (sinceDay < (totals?.lostUntilDay ?? lostUntilDay)) {
        throw new Error('memory holds the totals of only so many orgs, and some are gone. Use SQLite or PostgreSQL.');
      }
      return [...(totals?.byGroup.values() ?? [])]
        .filter(({ day }) => day >= sinceDay && day < untilDay)
        .filter((each) => GROUP_FIELDS.every((field) => filter[field] === undefined || filter[field] === each[field]))
        .map((each) => ({ ...each }));
    },
    spendOf: (org: string, day: number): Spend => spendIn(peek(org)?.byGroup.values() ?? [], day),
  };
}

function isSameGroup(a: DailyTotals, b: DailyTotals): boolean {
  return a.day === b.day && a.agent === b.agent && a.provider === b.provider && a.decisionName === b.decisionName;
}
