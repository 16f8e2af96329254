// Sums over rows, as a store gives them.

import type { GateVerdict } from '@decisions/protocol';
import { toMicro } from '@decisions/protocol/internal';
import type { Threshold } from '../thresholds';
import type { LogRow } from './row';
import { parseAt } from './row-time';

export const DAY_MS = 86_400_000;
const PICO_PER_USD = 1e12;

/** Dollars are whole trillionths inside, so that sums are exact. */
export function toPico(usd: number): number {
  return Math.round(usd * PICO_PER_USD);
}

export function toUsd(picoUsd: number): number {
  return picoUsd / PICO_PER_USD;
}

/** The UTC days since the epoch on which a day's month begins, and on which the next does. */
export function monthOf(day: number): { readonly firstDay: number; readonly nextDay: number } {
  const date = new Date(day * DAY_MS);
  const startOf = (months: number): number => Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + months) / DAY_MS;
  return { firstDay: startOf(0), nextDay: startOf(1) };
}

const COUNTS = ['calls', 'cached', 'failed', 'inputTokens', 'microActions', 'picoUsd', 'unpriced'] as const;

/** The totals of one UTC day, agent, provider and decision. */
export interface UsageTotals {
  /** Since the epoch. */
  readonly day: number;
  readonly agent: string;
  readonly provider: string | undefined;
  readonly decisionName: string | undefined;
  readonly calls: number;
  readonly cached: number;
  readonly failed: number;
  readonly inputTokens: number;
  readonly microActions: number;
  /** The rows' `costUsd`, each rounded to whole trillionths. */
  readonly picoUsd: number;
  /** Answered calls with no `costUsd`. */
  readonly unpriced: number;
}

/** Totals that are written with each charge, and that no prune or erasure lowers. */
export interface DailyTotals extends UsageTotals {
  /** The rows' `estimatedUsd`. Caps count it beside `picoUsd`. */
  readonly estimatedPicoUsd: number;
  /** The earliest and the latest `at`. */
  readonly firstAtMs: number;
  readonly lastAtMs: number;
  /** One past the latest `at` among the rows that have been deleted, or 0 if all are there. */
  readonly prunedUntilMs: number;
}

export type Counts = Pick<UsageTotals, (typeof COUNTS)[number]>;

/** What one row adds to the totals. */
export function totalsOfRow(row: LogRow): DailyTotals {
  const { agent, provider, decisionName, error, costUsd } = row;
  const atMs = parseAt(row.at);
  return {
    day: Math.floor(atMs / DAY_MS),
    agent,
    provider,
    decisionName,
    calls: 1,
    cached: Number(row.cached),
    failed: Number(Boolean(error)),
    inputTokens: row.inputTokens ?? 0,
    microActions: toMicro(row.actions),
    picoUsd: toPico(costUsd ?? 0),
    unpriced: Number(!error && costUsd === undefined),
    estimatedPicoUsd: toPico(row.estimatedUsd ?? 0),
    firstAtMs: atMs,
    lastAtMs: atMs,
    prunedUntilMs: 0,
  };
}

export type RunningTotals = { -readonly [Field in keyof DailyTotals]: DailyTotals[Field] };

/** Adds other totals of the same group. */
export function addInto(sum: RunningTotals, other: DailyTotals): void {
  for (const name of COUNTS) sum[name] += other[name];
  sum.estimatedPicoUsd += other.estimatedPicoUsd;
  sum.firstAtMs = Math.min(sum.firstAtMs, other.firstAtMs);
  sum.lastAtMs = Math.max(sum.lastAtMs, other.lastAtMs);
}

/** Names hold no control characters, so no two groups of one org share a key. */
export function groupKey({ day, agent, provider = '', decisionName = '' }: UsageTotals): string {
  return `${day}\n${agent}\n${provider}\n${decisionName}`;
}

/** Adds together the items that have the same group. */
export function addUp<Item extends Counts, Group extends object>(
  items: readonly Item[],
  groupOf: (item: Item) => Group,
): (Group & Counts)[] {
  const sums = new Map<string, Group & Counts>();
  for (const item of items) {
    const group = groupOf(item);
    const key = JSON.stringify(group);
    const counts = COUNTS.map((name) => [name, (sums.get(key)?.[name] ?? 0) + item[name]]);
    sums.set(key, { ...group, ...(Object.fromEntries(counts) as Counts) });
  }
  return [...sums.values()];
}

/** The answers to one question on one day, that share every field but the counts and `lastAtMs`. */
export interface AnswerTotals {
  /** UTC days since the epoch. */
  readonly day: number;
  readonly question: string;
  readonly wording?: string;
  readonly decisionVersion?: number;
  readonly sharedDefinition?: true;
  /** Present for shadows: the live version that they ran beside. */
  readonly liveVersion?: number;
  readonly provider: string;
  readonly model?: string;
  readonly threshold?: Threshold;
  /** Their rows have an `auditRate`. */
  readonly hasAuditRate?: true;
  /** These are live calls that were answered and then erased. `question` and `provider` are empty, and only `calls` counts. */
  readonly erased?: true;
  /**
   * These are a gate's live calls, counted as erased ones are: by their verdict, or `failed`. `invalid` calls, of any
   * decision, failed before their row could say whether it is a gate.
   */
  readonly gate?: GateVerdict | 'failed' | 'invalid';
  /** Answered calls, refusals included. */
  readonly calls: number;
  /** Neither refused nor uncertain. */
  readonly kept: number;
  readonly refused: number;
  /** Drawn for audit. */
  readonly audits: number;
  /** For shadows, those where the live call answered the same question too. */
  readonly compared: number;
  /** Of those, the ones with the same verdict. */
  readonly agreed: number;
  /** When the latest of the calls ended. */
  readonly lastAtMs: number;
}
