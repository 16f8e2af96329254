// How each audit came to be in the sample.
import type { AnswerTotals, LogRow } from '@decisions/router';
import { hashOf } from '../statistics/hash';
import type { LoggedAnswer } from './answer';
import { loggedStateIdOf } from './states';

export interface Draw {
  /** Of being drawn, above 0 and up to 1. The audit stands for `1 / chance` calls. */
  readonly chance: number;
  /** Equal for repeats. */
  readonly state: number;
}

export type Draws = (audit: LogRow) => Draw;

/** Rows that 0.2.0 wrote have no rate. Theirs is the share of their version's calls that were drawn, while any were. */
export function drawsOf(totals: readonly AnswerTotals[]): Draws {
  const byOrigin = new Map<string, { audits: number; calls: number; chance: number }>();
  for (const each of totals) {
    if (each.hasAuditRate || each.liveVersion !== undefined || !each.threshold) continue;
    const sum = byOrigin.get(originOf(each)) ?? { audits: 0, calls: 0, chance: 1 };
    byOrigin.set(originOf(each), sum);
    sum.audits += each.audits;
    sum.calls += each.calls;
    if (each.audits > 0) sum.chance = sum.audits / sum.calls;
  }
  return (row) => ({ chance: row.auditRate ?? byOrigin.get(originOf(row))?.chance ?? 1, state: loggedStateIdOf(row) });
}

/** A row's draw, for one of its answers. Rows that differ can be repeats to a question that reads only a part of each. */
export function drawFor({ row, question }: LoggedAnswer, draw: Draw): Draw {
  return row.sample?.readsNamedPart ? { ...draw, state: loggedStateIdOf(row, question) } : draw;
}

/** Keeps audits at random, so that each call has the chance `least` of being among them. A call's lot never changes. */
export function survivesThinning(decisionId: string, chance: number, least: number): boolean {
  return hashOf(decisionId) / 2 ** 53 < least / chance;
}

export function originOf({
  decisionVersion,
  sharedDefinition,
}: Pick<LogRow, 'decisionVersion' | 'sharedDefinition'>): string {
  if (decisionVersion === undefined) return 'a decision that was not stored';
  return `${sharedDefinition ? 'shared ' : ''}version ${decisionVersion}`;
}
