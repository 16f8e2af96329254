// Sums over rows, as a store gives them.

import type { Threshold } from '../thresholds';

export const DAY_MS = 86_400_000;

/** The totals of one UTC day, agent and provider. */
export interface UsageTotals {
  /** Since the epoch. */
  readonly day: number;
  readonly agent: string;
  readonly provider: string | undefined;
  readonly calls: number;
  readonly cached: number;
  readonly failed: number;
  readonly inputTokens: number;
  readonly microActions: number;
  readonly costUsd: number;
  /** Answered calls with no `costUsd`. */
  readonly unpriced: number;
}

export interface DecisionUsageTotals extends UsageTotals {
  readonly decisionName: string | undefined;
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

const COUNTS = ['calls', 'cached', 'failed', 'inputTokens', 'microActions', 'costUsd', 'unpriced'] as const;

export type Counts = Pick<UsageTotals, (typeof COUNTS)[number]>;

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
