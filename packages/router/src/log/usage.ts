import { toActions, withoutUndefined } from '@decisions/protocol/internal';
import { addUp, type Counts, DAY_MS } from '../model/stored/totals';
import type { DecisionStore, LogFilter } from '../store/port';
import { fromStore } from '../store/store-error';

interface UsageFigures {
  readonly calls: number;
  readonly cached: number;
  readonly failed: number;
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
  return (await fromStore(() => store.usage(filter)))
    .sort((a, b) => a.day - b.day || byName(a.agent, b.agent) || byName(a.provider, b.provider))
    .map(({ day, agent, provider, ...counts }) =>
      withoutUndefined({ day: new Date(day * DAY_MS).toISOString().slice(0, 10), agent, provider, ...figures(counts) }),
    );
}

export async function usageByDecision(store: DecisionStore, filter: LogFilter): Promise<DecisionUsageRow[]> {
  return addUp(await fromStore(() => store.usageByDecision(filter)), ({ agent, decisionName }) => ({
    agent,
    decisionName,
  }))
    .sort((a, b) => byName(a.agent, b.agent) || byName(a.decisionName, b.decisionName))
    .map(({ agent, decisionName, ...counts }) => withoutUndefined({ agent, decisionName, ...figures(counts) }));
}

function figures({ calls, cached, failed, inputTokens, microActions, costUsd, unpriced }: Counts): UsageFigures {
  const actions = toActions(microActions);
  return { calls, cached, failed, inputTokens, actions, costUsd: unpriced > 0 ? undefined : costUsd };
}

function byName(a: string | undefined, b: string | undefined): number {
  return (a ?? '').localeCompare(b ?? '');
}
