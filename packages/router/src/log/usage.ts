import { DecisionError } from '@decisions/protocol';
import { toActions, withoutUndefined } from '@decisions/protocol/internal';
import { invalid } from '../model/faults';
import {
  addUp,
  type Counts,
  DAY_MS,
  type DailyTotals,
  groupKey,
  toUsd,
  type UsageTotals,
} from '../model/stored/totals';
import type { DecisionStore, LogFilter } from '../store/port';
import { fromStore } from '../store/store-error';

interface UsageFigures extends Pick<Counts, 'calls' | 'cached' | 'failed'> {
  /** The total of those that providers reported. */
  readonly inputTokens: number;
  readonly actions: number;
  /** Absent if any answer's cost is unknown. */
  readonly costUsd?: number;
}

export interface UsageRow extends UsageFigures {
  /** In UTC, as `2026-12-31`. */
  readonly day: string;
  readonly agent: string;
  /** Absent for calls that failed before they reached one. */
  readonly provider?: string;
}

/** One line of an invoice: a decision's totals over the whole period. */
export interface DecisionUsageRow extends UsageFigures {
  readonly agent: string;
  /** Absent for calls that had no name. */
  readonly decisionName?: string;
}

export async function usageByDay(store: DecisionStore, filter: LogFilter): Promise<UsageRow[]> {
  return addUp(await totalsFor(store, filter), ({ day, agent, provider }) => ({ day, agent, provider }))
    .sort((a, b) => a.day - b.day || byName(a.agent, b.agent) || byName(a.provider, b.provider))
    .map(({ day, agent, provider, ...counts }) =>
      withoutUndefined({ day: new Date(day * DAY_MS).toISOString().slice(0, 10), agent, provider, ...figures(counts) }),
    );
}

export async function usageByDecision(store: DecisionStore, filter: LogFilter): Promise<DecisionUsageRow[]> {
  return addUp(await totalsFor(store, filter), ({ agent, decisionName }) => ({ agent, decisionName }))
    .sort((a, b) => byName(a.agent, b.agent) || byName(a.decisionName, b.decisionName))
    .map(({ agent, decisionName, ...counts }) => withoutUndefined({ agent, decisionName, ...figures(counts) }));
}

/** Reads the daily totals, and rows only for what those cannot tell: part of a day's calls, or a finer filter. */
async function totalsFor(store: DecisionStore, filter: LogFilter): Promise<UsageTotals[]> {
  const { org, agent, provider, decisionName, sinceMs, untilMs, ...finer } = filter;
  const [fromMs, toMs] = [sinceMs ?? -Infinity, untilMs ?? Infinity];
  if (fromMs > toMs) throw invalid('query.since must not be after query.until.');
  const sinceDay = sinceMs && Math.floor(sinceMs / DAY_MS);
  const untilDay = untilMs && Math.ceil(untilMs / DAY_MS);
  const readDays = (): Promise<DailyTotals[]> =>
    fromStore(() => store.dailyTotals({ org, agent, provider, decisionName, sinceDay, untilDay }));
  const inPeriod = (await readDays()).filter(({ firstAtMs, lastAtMs }) => lastAtMs >= fromMs && firstAtMs < toMs);
  const isFiner = Object.values(finer).some((value) => value !== undefined);
  const split = inPeriod.filter(({ firstAtMs, lastAtMs }) => isFiner || firstAtMs < fromMs || lastAtMs >= toMs);
  if (split.length === 0) return inPeriod;
  requireRows(split, fromMs);

  const splitGroups = new Set(split.map(groupKey));
  const isSplit = (each: UsageTotals): boolean => splitGroups.has(groupKey(each));
  const parts = isFiner
    ? [filter]
    : [...new Set(split.map(({ day }) => day))].map((day) => ({
        ...filter,
        sinceMs: Math.max(fromMs, day * DAY_MS),
        untilMs: Math.min(toMs, (day + 1) * DAY_MS),
      }));
  const fromRows = await fromStore(() => Promise.all(parts.map((part) => store.usage(part))));
  // A prune may have run while the rows were read.
  requireRows((await readDays()).filter(isSplit), fromMs);
  return [...inPeriod.filter((each) => !isSplit(each)), ...fromRows.flat().filter(isSplit)];
}

function requireRows(totals: readonly DailyTotals[], fromMs: number): void {
  const goneUntilMs = prunedUntil(totals);
  if (goneUntilMs === undefined || goneUntilMs <= fromMs) return;
  throw new DecisionError(
    'decision_not_found',
    `This usage needs rows from before ${new Date(goneUntilMs).toISOString()}, which have been pruned or evicted. Start after that, or ask for whole UTC days with no filter but agent, provider and decision.`,
  );
}

/** The time from which none of these has lost a row. Absent if none has lost any. */
export function prunedUntil(totals: readonly DailyTotals[]): number | undefined {
  return totals.reduce((latest, { prunedUntilMs }) => Math.max(latest, prunedUntilMs), 0) || undefined;
}

function figures({ calls, cached, failed, inputTokens, microActions, picoUsd, unpriced }: Counts): UsageFigures {
  const actions = toActions(microActions);
  return { calls, cached, failed, inputTokens, actions, costUsd: unpriced > 0 ? undefined : toUsd(picoUsd) };
}

function byName(a: string | undefined, b: string | undefined): number {
  return (a ?? '').localeCompare(b ?? '');
}
