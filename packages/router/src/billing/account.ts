import { DecisionError } from '@decisions/protocol';
import { type Amount, isNothing, NOTHING, plus, resetsAfter, roomUnder, type Spend, today } from '../model/money';
import { toUsd } from '../model/stored/totals';
import type { HoldRequest, OrgCredit } from '../store/port';
import { HoldQueue } from './hold-queue';

/** Longer than any one call can take. Past it, whoever holds the credit is stuck, as on a charge that cannot be written. */
const MAX_WAIT_WITHOUT_PROGRESS_MS = 120_000;

/** The most that a call could cost, and the limits that it is under. */
export interface Need extends Amount {
  /** Present when `picoUsd` is above 0. */
  readonly caps?: Spend | undefined;
  /** It goes ahead whatever the org's credits are. */
  readonly isUnmetered?: boolean;
}

/** What the store was asked about an org, and how things stood then. */
export interface SentRequest extends HoldRequest {
  /** Calls after this one came too late for the store to set anything aside for them. */
  readonly lastSerial: number;
}

/** One org's credits and caps, as this process sees them. */
export class Account {
  readonly org: string;
  readonly holds: HoldQueue<Need>;
  /** Charges whose calls have returned, and which the store has not taken yet. */
  owed: Amount = NOTHING;
  /** What the store has set aside for this process. */
  heldInStore: Amount = NOTHING;
  /** Present while someone else has the account locked in the store. */
  lock: { readonly sinceMs: number; readonly cause: string } | undefined;
  #stuckSinceMs: number | undefined;

  constructor(org: string, onChange: (account: Account) => void) {
    this.org = org;
    this.holds = new HoldQueue(() => onChange(this));
  }

  get hasWaiters(): boolean {
    return this.holds.waiters.size > 0;
  }

  /** The store holds more for this process than it still needs. */
  get hasSurplus(): boolean {
    const { microActions, picoUsd } = plus(this.heldInStore, this.#committed, -1);
    return microActions > 0 || picoUsd > 0;
  }

  get isIdle(): boolean {
    return !this.hasWaiters && this.holds.holders === 0 && isNothing(this.owed) && isNothing(this.heldInStore);
  }

  get #committed(): Amount {
    return plus(this.holds.held, this.owed);
  }

  request(): SentRequest {
    const { org, holds, heldInStore } = this;
    const keep = this.#committed;
    let want = NOTHING;
    // The loosest of the waiting calls' caps. Each call is then judged by its own.
    const caps = { day: 0, month: 0 };
    for (const { need } of holds.waiters) {
      want = plus(want, need);
      caps.day = Math.max(caps.day, need.caps?.day ?? 0);
      caps.month = Math.max(caps.month, need.caps?.month ?? 0);
    }
    const isCapped = want.picoUsd > 0 || holds.held.picoUsd > 0 || heldInStore.picoUsd > 0;
    const usd = isCapped ? { keep: keep.picoUsd, want: want.picoUsd, today: today(), caps } : undefined;
    return { org, keep: keep.microActions, want: want.microActions, usd, lastSerial: holds.lastSerial };
  }

  /**
   * Admits calls for as long as anything is free, so the last one may overdraw it. What was committed at the time of the
   * request is counted, even if it has been charged since: the store may have been read before that.
   */
  decide(request: SentRequest, credit: OrgCredit | undefined): void {
    const { balance = Infinity, heldByOthers = 0, usd } = credit ?? {};
    let freeCredit = balance - heldByOthers - request.keep;
    let heldUsd = (usd?.heldByOthers ?? 0) + (request.usd?.keep ?? 0);
    const isStuck = performance.now() - (this.#stuckSinceMs ?? Infinity) >= MAX_WAIT_WITHOUT_PROGRESS_MS;
    let [hasAdmitted, hasBlocked] = [false, false];

    for (const { need, serial, admit, refuse } of this.holds.waiters) {
      if (serial > request.lastSerial) break;
      const { caps, isUnmetered } = need;
      if ((isUnmetered || freeCredit > 0) && (!caps || (usd && roomUnder(caps, usd.spent) > heldUsd))) {
        freeCredit -= need.microActions;
        heldUsd += need.picoUsd;
        hasAdmitted = true;
        admit();
        continue;
      }
      const refusal = this.#refusal(need, balance, usd?.spent);
      if (refusal) refuse(refusal);
      else if (isStuck && !hasAdmitted)
        refuse(outOfCredits("The last of the org's credits or cap is held by calls that have not settled."));
      else hasBlocked = true;
    }
    if (hasAdmitted || !hasBlocked) this.#stuckSinceMs = undefined;
    if (hasBlocked) this.#stuckSinceMs ??= performance.now();
  }

  /** Why waiting would not help, if it would not. */
  #refusal({ caps, isUnmetered }: Need, balance: number, spent: Spend | undefined): DecisionError | undefined {
    if (!isUnmetered && balance <= this.owed.microActions)
      return outOfCredits('The org ran out of credits. Add credits to go on.');
    if (!caps) return undefined;
    if (!spent) {
      const message = 'The org has a cap, and what it has spent could not be read. Try again when the store is back.';
      return new DecisionError('decision_unavailable', message);
    }
    const period = (['month', 'day'] as const).find((each) => spent[each] + this.owed.picoUsd >= caps[each]);
    if (!period) return undefined;
    const resetsAtMs = resetsAfter(today())[period];
    const name = period === 'day' ? 'usdPerDay' : 'usdPerMonth';
    const message = `The org has spent its ${name} cap of $${toUsd(caps[period])}. It resets at ${new Date(resetsAtMs).toISOString()}.`;
    return outOfCredits(message, resetsAtMs - Date.now());
  }
}

export function outOfCredits(message: string, retryAfterMs?: number): DecisionError {
  return new DecisionError('decision_insufficient_credits', message, { retryAfterMs });
}
