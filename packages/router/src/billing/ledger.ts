import { oncePer } from '@decisions/protocol/internal';
import { type Amount, isNothing, NOTHING, plus } from '../model/money';
import { healthOf } from '../store/health';
import { type DecisionStore, grantOf, type Locked, type OrgCredit } from '../store/port';
import { accountLocked, isDisabled, StoreDisabled } from '../store/store-error';
import { backgroundTimer } from '../store/time-limit';
import { Account, type Need, type SentRequest } from './account';
import type { Hold } from './hold-queue';
import { LastSeen } from './last-seen';

/** A process that dies stops renewing its holds, and they come free after this long. */
const HOLD_TTL_MS = 10_000;
/** A release waits this long for a call's round trip to carry it. Calls that wait on other processes ask this often. */
const FOLLOW_UP_MS = 40;
/** An org whose account stays locked for this long is treated as if the store were down. */
const LOCK_WAIT_MS = 10_000;
const RENEW_MS: number = HOLD_TTL_MS / 3;

/** Clients that share a store share its ledger, so that they see each other's holds. */
export const ledgerOf: (store: DecisionStore) => Ledger = oncePer((store) => new Ledger(store));

/**
 * Keeps this process's accounts in step with the store. One round trip is under way at a time, and carries every org
 * that needs one. It states what the process holds in all, so a round trip that is lost or repeated does no harm.
 */
export class Ledger {
  readonly lastSeen: LastSeen = new LastSeen();
  readonly #store: DecisionStore;
  /** Made on first use, since edge runtimes give no random values while a module loads. */
  #holder: string | undefined;
  readonly #accounts = new Map<string, Account>();
  #dueNow = new Set<Account>();
  readonly #dueSoon = new Set<Account>();
  #inRoundTrip: ReadonlySet<Account> | undefined;
  readonly #onRoundTrip: (() => void)[] = [];
  #syncing: Promise<void> | undefined;
  #followUp: ReturnType<typeof setTimeout> | undefined;
  #renewal: ReturnType<typeof setTimeout> | undefined;

  constructor(store: DecisionStore) {
    this.#store = store;
  }

  /** Waits until the org has credit and dollars that are free, and holds what the call needs of them. */
  hold(org: string, need: Need, signal: AbortSignal | undefined): Promise<Hold> {
    signal?.throwIfAborted();
    return this.#accountOf(org).holds.hold(need, signal);
  }

  /** Why the org's calls are being admitted without the store, if they are. */
  faultOf(org: string): { readonly cause: unknown } | undefined {
    return healthOf(this.#store).holds.fault ?? this.#accounts.get(org)?.lock;
  }

  /** Counts a charge that is waiting for the store, or with a sign of -1 stops counting it. */
  owe(org: string, charge: Amount, sign: 1 | -1): void {
    if (isNothing(charge)) return;
    const account = this.#accountOf(org);
    account.owed = plus(account.owed, charge, sign);
    this.#changed(account);
  }

  toppedUp(org: string, balance: number): void {
    this.lastSeen.noteBalance(org, balance);
    this.#changed(this.#accountOf(org));
  }

  /** Gives back to the store what is no longer held, without the usual delay. */
  async flush(): Promise<void> {
    clearTimeout(this.#followUp);
    this.#followUp = undefined;
    for (const account of this.#dueSoon) this.#dueNow.add(account);
    if (this.#dueNow.size > 0) this.#sync();
    // The round trip that is under way may have left before the last release. Those after the next are for newer calls.
    for (let left = 2; left > 0 && this.#syncing; left--)
      await new Promise<void>((wake) => this.#onRoundTrip.push(wake));
  }

  #accountOf(org: string): Account {
    const account = this.#accounts.get(org) ?? new Account(org, (changed) => this.#changed(changed));
    this.#accounts.set(org, account);
    return account;
  }

  #changed(account: Account): void {
    if (account.hasWaiters) {
      this.#dueNow.add(account);
      this.#sync();
    } else this.#planFollowUp(account);
  }

  #planFollowUp(account: Account): void {
    if (account.hasWaiters || account.hasSurplus) {
      this.#dueSoon.add(account);
      this.#syncSoon();
    } else if (account.isIdle) this.#forget(account);
  }

  /** The timer outlasts any round trip that comes first, which is cheaper than setting one for each call. */
  #syncSoon(): void {
    this.#followUp ??= setTimeout(() => {
      this.#followUp = undefined;
      this.#sync();
    }, FOLLOW_UP_MS);
  }

  /** Not while a round trip involves it: a second account for one org would overwrite the first one's hold. */
  #forget(account: Account): void {
    if (this.#dueNow.has(account) || this.#dueSoon.has(account) || this.#inRoundTrip?.has(account)) return;
    if (this.#accounts.get(account.org) === account) this.#accounts.delete(account.org);
  }

  #sync(): void {
    this.#syncing ??= this.#syncUntilDone();
  }

  async #syncUntilDone(): Promise<void> {
    // Lets the calls that were made together share the first round trip.
    await undefined;
    do {
      const due = this.#dueNow;
      this.#dueNow = new Set();
      for (const account of this.#dueSoon) due.add(account);
      this.#dueSoon.clear();
      if (due.size > 0) await this.#roundTrip(due);
      for (const wake of this.#onRoundTrip.splice(0)) wake();
    } while (this.#dueNow.size > 0);
    this.#syncing = undefined;
    // The timer may have fired meanwhile.
    if (this.#dueSoon.size > 0) this.#syncSoon();
  }

  async #roundTrip(due: ReadonlySet<Account>): Promise<void> {
    this.#inRoundTrip = due;
    const accounts = [...due];
    const requests = accounts.map((account) => account.request());
    try {
      this.#holder ??= crypto.randomUUID();
      const holds = { holder: this.#holder, ttlMs: HOLD_TTL_MS, requests };
      const credits = await healthOf(this.#store).holds.run(() => this.#store.hold(holds));
      accounts.forEach((account, index) => {
        this.#apply(account, requests[index] as SentRequest, credits.get(account.org));
      });
    } catch (cause) {
      for (const account of accounts) this.#doWithoutStore(account, cause);
    }
    this.#inRoundTrip = undefined;
    for (const account of accounts) this.#planFollowUp(account);
  }

  #apply(account: Account, request: SentRequest, credit: OrgCredit | Locked | undefined): void {
    if (credit === 'locked') {
      account.lock ??= { sinceMs: performance.now(), cause: accountLocked(account.org) };
      if (performance.now() - account.lock.sinceMs > LOCK_WAIT_MS) this.#doWithoutStore(account, undefined);
      return;
    }
    account.lock = undefined;
    this.lastSeen.noteCredit(request, credit);
    account.decide(request, credit);
    account.heldInStore = credit ? grantOf(request, credit) : NOTHING;
    if (credit) this.#renewal ??= backgroundTimer(RENEW_MS, () => this.#renew());
  }

  #doWithoutStore(account: Account, cause: unknown): void {
    // What the store holds for this process will expire by itself.
    account.heldInStore = NOTHING;
    if (!isDisabled(cause)) account.decide(account.request(), this.lastSeen.credit(account.org));
    else for (const { refuse } of account.holds.waiters) refuse(new StoreDisabled(cause.message));
  }

  #renew(): void {
    this.#renewal = undefined;
    for (const account of this.#accounts.values()) if (!isNothing(account.heldInStore)) this.#dueNow.add(account);
    if (this.#dueNow.size > 0) this.#sync();
  }
}
