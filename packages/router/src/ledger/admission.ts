import { LRUCache } from 'lru-cache';
import { StoreOff, storeError } from '../store/outage';
import { type LogEntry, type Owner, ownerKey } from '../store/port';
import type { Report } from '../telemetry/report';
import type { Ledger } from './ledger';
import { CreditsUnknown, OutOfCredits } from './out-of-credits';
import type { Hold } from './purse';

const PAUSE_MS = 60_000;
const MAX_PAUSED = 100_000;

/** A client's rules for letting a call through, on top of the ledger. */
export interface Admission {
  /** Holds `microActions` of the org's credits for the call, or throws. */
  admit(owner: Owner, microActions: number, signal: AbortSignal | undefined): Promise<Hold>;
  /** Takes note of charges that have been written, and pauses the agents whose calls emptied a balance. */
  charged(entries: readonly LogEntry[], balances: ReadonlyMap<string, number>): void;
  /** If the store says that it can never be written, calls are refused until a write succeeds. */
  writeFailed(cause: unknown): void;
}

export function createAdmission(ledger: Ledger, report: Report, requireCredits: boolean): Admission {
  const pausedUntilMs = new LRUCache<string, number>({ maxSize: MAX_PAUSED, sizeCalculation: () => 1 });
  let storeOff: StoreOff | undefined;
  let reportedOutage: Ledger['outage'];

  return {
    async admit(owner, microActions, signal) {
      if (storeOff) throw storeOff;
      const pauseMs = pausedUntilMs.size === 0 ? 0 : (pausedUntilMs.get(ownerKey(owner)) ?? 0) - performance.now();
      if (pauseMs > 0) {
        const advice = `This agent is paused for ${Math.ceil(pauseMs / 1000)} more seconds.`;
        throw new OutOfCredits(`The org ran out of credits. ${advice}`, Math.ceil(pauseMs));
      }
      const hold = await ledger.hold(owner.org, microActions, signal);
      if (ledger.outage && ledger.outage !== reportedOutage) {
        reportedOutage = ledger.outage;
        report('Credits could not be read', reportedOutage.cause);
      }
      if (!requireCredits) return hold;
      const balance = ledger.lastBalance(owner.org);
      if (typeof balance === 'number') return hold;
      hold.release();
      if (balance === undefined) throw new CreditsUnknown();
      throw new OutOfCredits(
        'The org has never been given credits, and this client requires them. Add credits to go on.',
      );
    },

    writeFailed(cause) {
      const failure = storeError('The log could not be written', cause);
      if (failure instanceof StoreOff) storeOff = failure;
    },

    charged(entries, balances) {
      storeOff = undefined;
      const balancesAfter = new Map<string, number>();
      for (const [org, balance] of balances) {
        ledger.noteBalance(org, balance);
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
