import { type Amount, roomUnder, type Spend } from '../model/money';
import type { Purpose } from '../model/options';
import type { Owner } from '../model/owner';
import type { ReviewSelection } from '../model/review-queue';
import type { DefinitionKey, Shadow, StoredDefinition } from '../model/stored/definition';
import type { LogRow } from '../model/stored/row';
import { type AnswerTotals, DAY_MS, type DailyTotals, type UsageTotals } from '../model/stored/totals';

/** The part of Keyv that is used, so that any Keyv instance fits. */
export interface DecisionCache {
  get(key: string): Promise<unknown>;
  set(key: string, value: string, ttlMs: number): Promise<unknown>;
}

export interface LogEntry {
  readonly row: LogRow;
  /** `row.actions`, in whole millionths. */
  readonly microActions: number;
}

/** Selects log rows. An absent field selects all. */
export interface LogFilter {
  readonly org: string;
  readonly agent?: string | undefined;
  /** At or after, in epoch milliseconds. */
  readonly sinceMs?: number | undefined;
  /** Before. */
  readonly untilMs?: number | undefined;
  readonly provider?: string | undefined;
  readonly decisionName?: string | undefined;
  readonly decisionId?: string | undefined;
  /** Whether the call failed, or the code that it failed with. */
  readonly error?: boolean | string | undefined;
  readonly subject?: string | undefined;
  /** A row that has none is `live`. */
  readonly purpose?: Purpose | undefined;
  readonly decisionVersion?: number | undefined;
  readonly model?: string | undefined;
}

export interface LogPosition {
  atMs: number;
  seq: number;
}

export interface StoredRow {
  /** Above 0, and rising in the order in which an org's rows become visible. */
  readonly seq: number;
  readonly row: LogRow;
}

export interface ReviewPage {
  readonly selection: ReviewSelection;
  readonly limit: number;
  readonly after?: LogPosition | undefined;
}

/** Selects daily totals. An absent field selects all. */
export interface TotalsFilter extends Pick<LogFilter, 'org' | 'agent' | 'provider' | 'decisionName'> {
  /** On or after, in UTC days since the epoch. */
  readonly sinceDay?: number | undefined;
  /** Before. */
  readonly untilDay?: number | undefined;
}

export interface Claim {
  /** For calls that it has already admitted. It is held whatever is free. */
  readonly keep: number;
  /** For calls that are waiting. It is held as far as it is free. */
  readonly want: number;
}

/** What one process needs of one org's credits. */
export interface HoldRequest extends Claim {
  readonly org: string;
  /** What it needs under the org's caps, in trillionths of a dollar. A cap can be `Infinity`. Absent: nothing. */
  readonly usd?: (Claim & { readonly today: number; readonly caps: Spend }) | undefined;
}

export interface OrgCredit {
  /** Absent for an org that was never given credits. */
  readonly balance: number | undefined;
  /** The total of other holders' holds that have not expired. */
  readonly heldByOthers: number;
  /** Present if the request had `usd`. `spent` is `picoUsd` and `estimatedPicoUsd` together, on `today` and in its month. */
  readonly usd?: { readonly spent: Spend; readonly heldByOthers: number } | undefined;
}

/**
 * A store may give this for an org whose account someone else has locked for long, so that other orgs need not wait.
 * Nothing was done for that org, and it is asked for again soon.
 */
export type Locked = 'locked';

/**
 * Where credits, the log, cached answers and named decisions are kept. Amounts are millionths of an action.
 * A store that can never be written throws `decision_disabled`; any other error is an outage.
 */
export interface DecisionStore {
  /** `undefined` until the org's first top-up. */
  balance(org: string): Promise<number | undefined>;
  /** Adds once for each org and key. Returns the balance, and the amount that the key was first used for. */
  addCredits(topUp: {
    org: string;
    key: string;
    microActions: number;
  }): Promise<{ balance: number; microActions: number }>;
  /**
   * In one transaction, writes the rows whose `decisionId` is new, adds them to the daily totals, and charges them to
   * those orgs that have a balance. Returns those orgs' balances. The id of a row from the last day is not new even after
   * a prune, since a write that seemed to fail is sent again.
   */
  record(entries: readonly LogEntry[]): Promise<ReadonlyMap<string, number | Locked>>;
  /**
   * Replaces what `holder` holds of each org's credits and dollars, for `ttlMs`, by `keep` plus as much of `want` as is
   * free. Free credit is `balance - heldByOthers - keep`, and free dollars are the same of what is left under the nearer
   * cap. If `usd.want` is above 0 and either is used up, neither `want` is held, so that two holders cannot deadlock.
   * It must be atomic for each org, also against `record`. Returns the orgs that have a balance or asked for `usd`.
   */
  hold(holds: {
    holder: string;
    ttlMs: number;
    requests: readonly HoldRequest[];
  }): Promise<ReadonlyMap<string, OrgCredit | Locked>>;

  /** Newest first, by `at` and then `seq`, starting past `before`. */
  readLog(filter: LogFilter, page: { limit: number; before?: LogPosition | undefined }): Promise<StoredRow[]>;
  /** By rising `seq`, starting past `afterSeq`. */
  tailLog(filter: LogFilter, page: { limit: number; afterSeq: number }): Promise<StoredRow[]>;
  /** The org's highest `seq`, or 0. */
  lastSeq(org: string): Promise<number>;
  /** Added up from the rows that are there, in any order. */
  usage(filter: LogFilter): Promise<UsageTotals[]>;
  /** In any order. Its time must not grow with the log. */
  dailyTotals(filter: TotalsFilter): Promise<DailyTotals[]>;
  /**
   * Puts each row in the place of the one with its `org` and `decisionId`, and drops whatever else it keeps about that
   * call's subject. The `seq` and the charge stay.
   */
  eraseLog(rows: readonly LogRow[]): Promise<void>;
  /** Sets the time of each key, unless it has a later one, and keeps it for at least a week. Keys are digests. */
  markErased(keys: readonly string[], atMs: number): Promise<void>;
  /** The times of those keys that have one, with their fractions. */
  readErased(keys: readonly string[]): Promise<ReadonlyMap<string, number>>;
  /**
   * Deletes rows, and returns how many went. Balances and totals stay, and each `prunedUntilMs` is raised no later than
   * its rows go. `keepLabelled` spares those with `labels`.
   */
  pruneLog(filter: LogFilter, options?: { keepLabelled: boolean }): Promise<number>;

  /**
   * Replaces a row by what `amend` makes of it, atomically, and returns that, or `undefined` if there is no such row.
   * It must be atomic against `eraseLog` too. Only `labels`, `unlabellable` and `reviewHistory` ever change.
   */
  amendLog(key: { org: string; decisionId: string }, amend: (row: LogRow) => LogRow): Promise<LogRow | undefined>;
  /** Oldest first, by `at` and then `seq`, starting past `after`. */
  readReviews(filter: LogFilter, page: ReviewPage): Promise<StoredRow[]>;
  /** In any order. Evaluations count for nothing. Erased live calls have an entry for each day, as has each kind of `gate`. */
  countAnswers(filter: LogFilter): Promise<AnswerTotals[]>;

  /** Stores the next version, counted from 1, unless `json` equals the latest one. */
  pushDefinition(key: DefinitionKey, json: string): Promise<{ version: number; created: boolean }>;
  /** Returns false if there is no such version. */
  publishDefinition(key: DefinitionKey, version: number): Promise<boolean>;
  /** Sets or clears the one shadow of a name. Its version exists. */
  shadowDefinition(key: DefinitionKey, shadow: Shadow | undefined): Promise<void>;
  /** That version, or by default the current one. */
  readDefinition(key: DefinitionKey, version?: number): Promise<StoredDefinition | undefined>;
  /** Every version of the agent's decisions, in any order. */
  listDefinitions(owner: Owner): Promise<Omit<StoredDefinition, 'json'>[]>;

  readonly cache: DecisionCache;
  /** Releases connections. Clients may share a store, so it must open again if it is used again. */
  close(): Promise<void>;
}

export const STORE_METHODS = [
  'balance',
  'addCredits',
  'record',
  'hold',
  'readLog',
  'tailLog',
  'lastSeq',
  'usage',
  'dailyTotals',
  'eraseLog',
  'markErased',
  'readErased',
  'pruneLog',
  'amendLog',
  'readReviews',
  'countAnswers',
  'pushDefinition',
  'publishDefinition',
  'shadowDefinition',
  'readDefinition',
  'listDefinitions',
  'close',
] as const satisfies readonly (keyof DecisionStore)[];

/** What a holder holds after `hold`. */
export function grantOf(request: HoldRequest, { balance, heldByOthers, usd }: OrgCredit): Amount {
  const { keep, want, usd: claim } = request;
  const freeCredit = (balance ?? Infinity) - heldByOthers - keep;
  const freeUsd = claim && usd ? roomUnder(claim.caps, usd.spent) - usd.heldByOthers - claim.keep : 0;
  const isBlocked = Boolean(claim?.want) && (freeCredit <= 0 || freeUsd <= 0);
  const granted = (wanted: number, free: number): number => (isBlocked ? 0 : Math.max(0, Math.min(wanted, free)));
  return {
    microActions: balance === undefined ? 0 : keep + granted(want, freeCredit),
    picoUsd: claim ? claim.keep + granted(claim.want, freeUsd) : 0,
  };
}

/** Longer than a cached answer lives, or a row waits for the store. */
export const ERASURES_KEPT_MS: number = 7 * DAY_MS;
