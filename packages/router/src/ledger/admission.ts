import { DecisionError } from '@decisions/protocol';
import { SharedWork } from '@decisions/protocol/internal';
import { LRUCache } from 'lru-cache';
import { guardAgainstHangs } from '../store/hang-guard';
import { StoreOff, storeError } from '../store/outage';
import { type DecisionStore, type LogEntry, type Owner, ownerKey } from '../store/port';
import type { Report } from '../telemetry/report';

const LOCK_MS = 60_000;
const READ_WAIT_MS = 1000;
const MAX_REMEMBERED = 10_000;

/** Decides whether an org's credits allow a call. */
export interface Admission {
  admit(owner: Owner): Promise<void>;
  /** Counts a charge that is waiting for the store, or with a negative amount stops counting it. */
  owe(org: string, microActions: number): void;
  /** Takes note of charges that have been written, and the balances that they left. */
  charged(entries: readonly LogEntry[], balances: ReadonlyMap<string, number>): void;
  toppedUp(org: string, balance: number): void;
}

export function createAdmission(store: DecisionStore, report: Report): Admission {
  const lockedUntil = new LRUCache<string, number>({ maxSize: MAX_REMEMBERED, sizeCalculation: () => 1 });
  // While the store is down, these stand in for it. An org with none is admitted.
  const lastBalances = new LRUCache<string, number>({ maxSize: MAX_REMEMBERED, sizeCalculation: () => 1 });
  const owed = new Map<string, number>();
  const reads = new SharedWork<string, void>();
  const guarded = guardAgainstHangs(READ_WAIT_MS);

  const refresh = async (org: string): Promise<void> => {
    try {
      lastBalances.set(org, await guarded(() => store.balance(org)));
    } catch (error) {
      const failure = storeError('Credits could not be read', error);
      if (failure instanceof StoreOff) throw failure;
      report('Credits could not be read', error);
    }
  };

  return {
    async admit(owner) {
      const { org } = owner;
      const lockMs = lockedUntil.size === 0 ? 0 : (lockedUntil.get(ownerKey(owner)) ?? 0) - Date.now();
      if (lockMs > 0)
        throw new OutOfCredits(`This agent is paused for ${Math.ceil(lockMs / 1000)} more seconds.`, lockMs);
      await reads.join(org, () => refresh(org));
      const balance = lastBalances.get(org);
      if (balance !== undefined && balance <= (owed.get(org) ?? 0)) throw new OutOfCredits('Add credits to go on.');
    },

    owe(org, microActions) {
      const total = (owed.get(org) ?? 0) + microActions;
      if (total === 0) owed.delete(org);
      else owed.set(org, total);
    },

    charged(entries, balances) {
      for (const [org, final] of balances) {
        lastBalances.set(org, final);
        let balance = final;
        for (let index = entries.length - 1; index >= 0 && balance <= 0; index--) {
          const { row, microActions } = entries[index] as LogEntry;
          if (row.org !== org || microActions === 0) continue;
          lockedUntil.set(ownerKey(row), Date.now() + LOCK_MS);
          balance += microActions;
        }
      }
    },

    toppedUp(org, balance) {
      reads.forget(org);
      lastBalances.set(org, balance);
    },
  };
}

export class OutOfCredits extends DecisionError {
  constructor(advice: string, retryAfterMs?: number) {
    super('decision_insufficient_credits', `The org ran out of credits. ${advice}`, { retryAfterMs });
  }
}
