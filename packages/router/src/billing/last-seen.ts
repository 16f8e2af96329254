import { LRUCache } from 'lru-cache';
import { chargeOf, resetsAfter, type Spend, today } from '../model/money';
import type { LogRow } from '../model/stored/row';
import type { HoldRequest, OrgCredit } from '../store/port';

const MAX_REMEMBERED = 100_000;

interface Seen {
  /** `null` is an org that was found to be unmetered. */
  balance: number | null;
  /** As the store gave it on that day, with what this process has written since. */
  spend?: { readonly day: number; readonly spent: Spend };
}

/** What the store last said of each org. It stands in for the store while that is down. */
export class LastSeen {
  readonly #byOrg = new LRUCache<string, Seen>({ maxSize: MAX_REMEMBERED, sizeCalculation: () => 1 });

  /** `null` if the org was unmetered, and `undefined` if the store has never said. */
  balance(org: string): number | null | undefined {
    return this.#byOrg.get(org)?.balance;
  }

  noteBalance(org: string, balance: number | null): void {
    const seen = this.#byOrg.get(org);
    if (seen) seen.balance = balance;
    else this.#byOrg.set(org, { balance });
  }

  noteCredit({ org, usd }: HoldRequest, credit: OrgCredit | undefined): void {
    const balance = credit?.balance ?? null;
    if (usd && credit?.usd) this.#byOrg.set(org, { balance, spend: { day: usd.today, spent: credit.usd.spent } });
    else this.noteBalance(org, balance);
  }

  noteCharge(row: LogRow): void {
    const seen = this.#byOrg.peek(row.org);
    if (!seen?.spend) return;
    const { day, month } = spentToday(seen.spend);
    const { picoUsd } = chargeOf(row);
    seen.spend = { day: today(), spent: { day: day + picoUsd, month: month + picoUsd } };
  }

  credit(org: string): OrgCredit {
    const { balance, spend } = this.#byOrg.get(org) ?? {};
    return {
      balance: balance ?? undefined,
      heldByOthers: 0,
      usd: spend && { spent: spentToday(spend), heldByOthers: 0 },
    };
  }
}

function spentToday({ day, spent }: NonNullable<Seen['spend']>): Spend {
  const resets = resetsAfter(day);
  return { day: Date.now() < resets.day ? spent.day : 0, month: Date.now() < resets.month ? spent.month : 0 };
}
