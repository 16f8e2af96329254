import { DecisionError } from '@decisions/protocol';
import { oncePer } from '@decisions/protocol/internal';
import { LRUCache } from 'lru-cache';
import type { Report } from '../model/faults';
import { type Owner, ownerKey } from '../model/owner';
import { healthOf } from '../store/health';
import type { DecisionStore, Locked, LogEntry } from '../store/port';
import { isDisabled, storeError } from '../store/store-error';
import { type Need, outOfCredits } from './account';
import type { Hold } from './hold-queue';
import { ledgerOf } from './ledger';

const PAUSE_MS = 60_000;
const MAX_PAUSED = 100_000;

/** A client's rules for letting a call through, on top of the ledger. */
export interface Admission {
  /** Holds what the call needs, or throws. */
  admit(owner: Owner, need: Need, signal: AbortSignal | undefined): Promise<Hold>;
  /** Takes note of charges that have been written, and pauses the agents whose calls emptied a balance. */
  charged(entries: readonly LogEntry[], balances: ReadonlyMap<string, number | Locked>): void;
}

export function createAdmission(store: DecisionStore, report: Report, requireCredits: boolean): Admission {
  const ledger = ledgerOf(store);
  const { writes } = healthOf(store);
  const pausedUntilMs = new LRUCache<string, number>({ maxSize: MAX_PAUSED, sizeCalculation: () => 1 });
  const reportOnce = oncePer(({ cause }: { cause: unknown }) => report('Credits could not be read', cause));

  return {
    async admit(owner, need, signal) {
      if (isDisabled(writes.fault?.cause)) throw storeError('The log could not be written', writes.fault?.cause);
      const pauseMs = pausedUntilMs.size === 0 ? 0 : (pausedUntilMs.get(ownerKey(owner)) ?? 0) - performance.now();
      if (pauseMs > 0 && !need.isUnmetered) {
        const message = `The org ran out of credits. This agent is paused for ${Math.ceil(pauseMs / 1000)} more seconds.`;
        throw outOfCredits(message, Math.ceil(pauseMs));
      }
      const hold = await ledger.hold(owner.org, need, signal);
      const fault = ledger.faultOf(owner.org);
      if (fault) reportOnce(fault);
      if (!requireCredits) return hold;
      const balance = ledger.lastSeen.balance(owner.org);
      if (typeof balance === 'number') return hold;
      hold.release();
      throw balance === null
        ? outOfCredits('The org has never been given credits, and this client requires them. Add credits to go on.')
        : new DecisionError(
            'decision_unavailable',
            "This client requires credits, and the org's balance could not be read. Try again when the store is back.",
          );
    },

    charged(entries, balances) {
      for (const { row } of entries) ledger.lastSeen.noteCharge(row);
      const balancesAfter = new Map<string, number>();
      for (const [org, balance] of balances) {
        if (balance === 'locked') continue;
        ledger.lastSeen.noteBalance(org, balance);
        if (balance <= 0) balancesAfter.set(org, balance);
      }
      if (balancesAfter.size === 0) return;
      // Undoes the charges from the last one back, for as long as each left its org with nothing.
      for (const { row, microActions } of entries.toReversed()) {
        const balance = balancesAfter.get(row.org);
        if (balance === undefined || balance > 0 || microActions === 0) continue;
        pausedUntilMs.set(ownerKey(row), performance.now() + PAUSE_MS);
        balancesAfter.set(row.org, balance + microActions);
      }
    },
  };
}
