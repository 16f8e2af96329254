import type { Purpose } from '../model/options';
import type { Owner } from '../model/owner';
import type { ReviewSelection } from '../model/review-queue';
import type { DefinitionKey, Shadow, StoredDefinition } from '../model/stored/definition';
import type { LogRow } from '../model/stored/row';
import type { AnswerTotals, DecisionUsageTotals, UsageTotals } from '../model/stored/totals';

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

/** What one process needs of one org's credits. */
export interface HoldRequest {
  readonly org: string;
  /** For calls that it has already admitted. It is held whatever the balance. */
  readonly keep: number;
  /** For calls that are waiting. It is held as far as the balance goes. */
  readonly want: number;
}

export interface OrgCredit {
  readonly balance: number;
  /** The total of other holders' holds that have not expired. */
  readonly heldByOthers: number;
}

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
   * In one transaction, writes the rows whose `decisionId` is new and charges them to those orgs that have a balance.
   * Returns those orgs' balances.
   */
  record(entries: readonly LogEntry[]): Promise<ReadonlyMap<string, number>>;
  /**
   * Replaces what `holder` holds of each org's credits, for `ttlMs`, by `keep` plus as much of `want` as is free:
   * `max(0, min(want, balance - heldByOthers - keep))`. It must be atomic for each org, also against `record`. Returns the
   * credit of those orgs that have a balance.
   */
  hold(holds: {
    holder: string;
    ttlMs: number;
    requests: readonly HoldRequest[];
  }): Promise<ReadonlyMap<string, OrgCredit>>;

  /** Newest first, by `at` and then `seq`, starting past `before`. */
  readLog(filter: LogFilter, page: { limit: number; before?: LogPosition | undefined }): Promise<StoredRow[]>;
  /** By rising `seq`, starting past `afterSeq`. */
  tailLog(filter: LogFilter, page: { limit: number; afterSeq: number }): Promise<StoredRow[]>;
  /** The org's highest `seq`, or 0. */
  lastSeq(org: string): Promise<number>;
  /** In any order. */
  usage(filter: LogFilter): Promise<UsageTotals[]>;
  /** The same, split by decision name as well. */
  usageByDecision(filter: LogFilter): Promise<DecisionUsageTotals[]>;
  /**
   * Puts each row in the place of the one with its `org` and `decisionId`, and drops whatever else it keeps about that
   * call's subject. The `seq` and the charge stay.
   */
  eraseLog(rows: readonly LogRow[]): Promise<void>;
  /** Deletes rows, leaves balances alone, and returns how many went. `keepLabelled` spares those with `labels`. */
  pruneLog(filter: LogFilter, options?: { keepLabelled: boolean }): Promise<number>;

  /**
   * Replaces a row by what `amend` makes of it, atomically, and returns that, or `undefined` if there is no such row.
   * Only `labels` ever changes.
   */
  amendLog(key: { org: string; decisionId: string }, amend: (row: LogRow) => LogRow): Promise<LogRow | undefined>;
  /** Oldest first, by `at` and then `seq`, starting past `after`. */
  readReviews(filter: LogFilter, page: ReviewPage): Promise<StoredRow[]>;
  /** In any order. Evaluations and failures count for nothing, and erased live calls have an entry for each day. */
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

  /** Holds the marks of recent erasures, and answers unless the client has a cache of its own. */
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
  'usageByDecision',
  'eraseLog',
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
export function grantOf({ keep, want }: HoldRequest, { balance, heldByOthers }: OrgCredit): number {
  return keep + Math.max(0, Math.min(want, balance - heldByOthers - keep));
}
