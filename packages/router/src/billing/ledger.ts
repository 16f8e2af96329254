import { oncePer } from '@decisions/protocol/internal';
import { LRUCache } from 'lru-cache';
import { healthOf } from '../store/health';
import { type DecisionStore, grantOf, type OrgCredit } from '../store/port';
import { StoreDisabled, storeError } from '../store/store-error';
import { backgroundTimer } from '../store/time-limit';
import { Account, type Inquiry } from './account';
import type { Hold } from './hold-queue';

/** A process that dies stops renewing its holds, and they come free after this long. */
const HOLD_TTL_MS = 10_000;
const MAX_REMEMBERED = 100_000;
/** A release waits this long for a call's round trip to carry it. Calls that wait on other processes ask this often. */
const FOLLOW_UP_MS = 40;
const RENEW_MS: number = HOLD_TTL_MS / 3;

/** Clients that share a store share its ledger, so that they see each other's holds. */
export const ledgerOf: (store: DecisionStore) => Ledger = oncePer((store) => new Ledger(store));

/**
 * Keeps this process's accounts in step with the store. One round trip is under way at a time, and carries every org
 * that needs one. It states what the process holds in all, so a round trip that is lost or repeated does no harm.
 */
export class Ledger {
  readonly #store: DecisionStore;
  readonly #holder: string = crypto.randomUUID();
  readonly #accounts = new Map<string, Account>();
  /** They stand in for the store while it is down. `null` is an org that was found to be unmetered. */
  readonly #lastBalances = new LRUCache<string, { balance: number | null }>({
    maxSize: MAX_REMEMBERED,
    sizeCalculation: () => 1,
  });
  readonly #dueNow = new Set<Account>();
  readonly #dueSoon = new Set<Account>();
  #inRoundTrip = new Set<Account>();
  #syncing: Promise<void> | undefined;
  #followUp: ReturnType<typeof setTimeout> | undefined;
  #renewal: ReturnType<typeof setTimeout> | undefined;

  constructor(store: DecisionStore) {
    this.#store = store;
  }

  /** Waits until the org has credit that is free, and holds `microActions` of it. */
  hold(org: string, microActions: number, signal: AbortSignal | undefined): Promise<Hold> {
    signal?.throwIfAborted();
    return this.#accountOf(org).holds.hold(microActions, signal);
  }

  /** Counts a charge that is waiting for the store, or with a negative amount stops counting it. */
  owe(org: string, microActions: number): void {
    if (microActions === 0) return;
    const account = this.#accountOf(org);
    account.owed += microActions;
    this.#changed(account);
  }

  /** Takes note of a balance that the store returned. */
  noteBalance(org: string, balance: number | null): void {
    const last = this.#lastBalances.get(org);
    if (last) last.balance = balance;
    else this.#lastBalances.set(org, { balance });
  }

  toppedUp(org: string, balance: number): void {
    this.noteBalance(org, balance);
    this.#changed(this.#accountOf(org));
  }

  /** `null` if the org was unmetered, and `undefined` if the store has never said. */
  lastBalance(org: string): number | null | undefined {
    return this.#lastBalances.get(org)?.balance;
  }

  /** Gives back to the store what is no longer held, without the usual delay. */
  async flush(): Promise<void> {
    if (this.#dueSoon.size > 0) this.#sync();
    await this.#syncing;
  }

  #accountOf(org: string): Account {
    const account = this.#accounts.get(org) ?? new Account(org, (changed) => this.#changed(changed));
    this.#accounts.set(org, account);
    return account;
  }

  #changed(account: Account): void {
    if (account.holds.hasWaiters) {
      this.#dueNow.add(account);
      this.#sync();
    } else this.#planFollowUp(account);
  }

  #planFollowUp(account: Account): void {
    if (account.holds.hasWaiters || account.heldInStore > account.committed) {
      this.#dueSoon.add(account);
      this.#followUp ??= setTimeout(() => this.#sync(), FOLLOW_UP_MS);
    } else if (account.isIdle) this.#forget(account);
  }

  /** Not while a round trip involves it: a second account for one org would overwrite the first one's hold. */
  #forget(account: Account): void {
    if (this.#dueNow.has(account) || this.#dueSoon.has(account) || this.#inRoundTrip.has(account)) return;
    if (this.#accounts.get(account.org) === account) this.#accounts.delete(account.org);
  }

  #sync(): void {
    this.#syncing ??= this.#syncUntilDone();
  }

  async #syncUntilDone(): Promise<void> {
    // Lets the calls that were made together share the first round trip.
    await undefined;
    do {
      clearTimeout(this.#followUp);
      this.#followUp = undefined;
      for (const account of this.#dueSoon) this.#dueNow.add(account);
      const accounts = [...this.#dueNow];
      this.#dueNow.clear();
      this.#dueSoon.clear();
      if (accounts.length > 0) await this.#roundTrip(accounts);
    } while (this.#dueNow.size > 0);
    this.#syncing = undefined;
    if (this.#dueSoon.size === 0) return;
    // The timer may have fired meanwhile.
    clearTimeout(this.#followUp);
    this.#followUp = setTimeout(() => this.#sync(), FOLLOW_UP_MS);
  }

  async #roundTrip(accounts: readonly Account[]): Promise<void> {
    this.#inRoundTrip = new Set(accounts);
    const inquiries = accounts.map((account) => account.inquiry());
    try {
      const holds = { holder: this.#holder, ttlMs: HOLD_TTL_MS, requests: inquiries };
      const credits = await healthOf(this.#store).holds.run(() => this.#store.hold(holds));
      accounts.forEach((account, index) => {
        this.#apply(account, inquiries[index] as Inquiry, credits.get(account.org));
      });
    } catch (cause) {
      for (const account of accounts) this.#doWithoutStore(account, cause);
    }
    this.#inRoundTrip.clear();
    for (const account of accounts) this.#planFollowUp(account);
  }

  #apply(account: Account, inquiry: Inquiry, credit: OrgCredit | undefined): void {
    this.noteBalance(account.org, credit?.balance ?? null);
    account.decide(inquiry, credit);
    if (!credit) return;
    account.heldInStore = grantOf(inquiry, credit);
    this.#renewal ??= backgroundTimer(RENEW_MS, () => this.#renew());
  }

  #doWithoutStore(account: Account, cause: unknown): void {
    // What the store holds for this process will expire by itself.
    account.heldInStore = 0;
    const inquiry = account.inquiry();
    const failure = storeError('Credits could not be read', cause);
    const balance = this.lastBalance(account.org) ?? null;
    if (failure instanceof StoreDisabled) account.holds.refuseUpTo(inquiry.lastSerial, failure);
    else account.decide(inquiry, balance === null ? undefined : { balance, heldByOthers: 0 });
  }

  #renew(): void {
    this.#renewal = undefined;
    for (const account of this.#accounts.values()) if (account.heldInStore > 0) this.#dueNow.add(account);
    if (this.#dueNow.size > 0) this.#sync();
  }
}
