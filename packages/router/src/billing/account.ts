import { DecisionError } from '@decisions/protocol';
import type { HoldRequest, OrgCredit } from '../store/port';
import { HoldQueue } from './hold-queue';

/** Longer than any one call can take. Past it, whoever holds the credit is stuck, as on a charge that cannot be written. */
const LONGEST_STANDSTILL_MS = 120_000;

/** What the store was asked about an org, and how things stood then. */
export interface Inquiry extends HoldRequest {
  /** Calls after this one came too late for the store to set anything aside for them. */
  readonly lastSerial: number;
}

/** One org's credits, as this process sees them. Amounts are millionths of an action. */
export class Account {
  readonly org: string;
  readonly holds: HoldQueue;
  /** Charges whose calls have returned, and which the store has not taken yet. */
  owed = 0;
  /** What the store has set aside for this process. */
  heldInStore = 0;
  #stuckSinceMs: number | undefined;

  constructor(org: string, onChange: (account: Account) => void) {
    this.org = org;
    this.holds = new HoldQueue(() => onChange(this));
  }

  get committed(): number {
    return this.holds.held + this.owed;
  }

  get isIdle(): boolean {
    return !this.holds.hasWaiters && this.committed === 0 && this.heldInStore === 0;
  }

  inquiry(): Inquiry {
    return { org: this.org, keep: this.committed, want: this.holds.wanted, lastSerial: this.holds.lastSerial };
  }

  /**
   * Admits calls for as long as any credit is free, so the last one may overdraw it. What was committed at the time of the
   * inquiry is counted, even if it has been charged since: the balance may have been read before that.
   */
  decide({ keep, lastSerial }: Inquiry, credit: OrgCredit | undefined): void {
    let free = credit ? credit.balance - credit.heldByOthers - keep : Number.POSITIVE_INFINITY;
    this.holds.admitWhile(({ amount, serial }) => {
      if (free <= 0 || serial > lastSerial) return false;
      free -= amount;
      this.#stuckSinceMs = undefined;
      return true;
    });
    if (!this.holds.hasWaiters) this.#stuckSinceMs = undefined;
    else if (credit && credit.balance <= this.owed) {
      this.#refuse(lastSerial, 'The org ran out of credits. Add credits to go on.');
    } else if (free <= 0) {
      this.#stuckSinceMs ??= performance.now();
      if (performance.now() - this.#stuckSinceMs < LONGEST_STANDSTILL_MS) return;
      this.#refuse(lastSerial, "The org's last credits are held by calls that have not settled. Add credits to go on.");
    }
  }

  #refuse(lastSerial: number, message: string): void {
    this.#stuckSinceMs = undefined;
    this.holds.refuseUpTo(lastSerial, new DecisionError('decision_insufficient_credits', message));
  }
}
