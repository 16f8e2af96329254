import type { DailyTotals, TotalsFilter, UsageTotals } from '@decisions/router';
import { addUp } from '@decisions/router/internal';
import type { Dialect, Query, Row } from '../database/database';
import { selectTotals } from '../schema/totals';
import { type Selections, select } from './log-filter';

/** Adds up the rows of all the selections. */
export async function sumUsage(query: Query, selections: Selections, dialect: Dialect): Promise<UsageTotals[]> {
  const parts: UsageTotals[] = [];
  for await (const { sql, values } of selections)
    for (const row of await query(selectTotals(sql, dialect), values)) parts.push(usageIn(row));
  return addUp(parts, ({ day, agent, provider, decisionName }) => ({ day, agent, provider, decisionName }));
}

export async function readDailyTotals(query: Query, filter: TotalsFilter): Promise<DailyTotals[]> {
  const { sql, values } = select('decisions_totals', [
    ['org = ?', filter.org],
    ['day >= ?', filter.sinceDay],
    ['day < ?', filter.untilDay],
    ['agent = ?', filter.agent],
    ['provider = ?', filter.provider],
    ['decision_name = ?', filter.decisionName],
  ]);
  return (await query(`SELECT * FROM ${sql}`, values)).map((row) => ({
    ...usageIn(row),
    estimatedPicoUsd: Number(row.estimated_pico_usd),
    firstAtMs: Number(row.first_at_ms),
    lastAtMs: Number(row.last_at_ms),
    prunedUntilMs: Number(row.pruned_until_ms),
  }));
}

function usageIn(row: Row): UsageTotals {
  return {
    day: Number(row.day),
    agent: row.agent as string,
    provider: (row.provider as string) || undefined,
    decisionName: (row.decision_name as string) || undefined,
    calls: Number(row.calls),
    cached: Number(row.cached),
    failed: Number(row.failed),
    inputTokens: Number(row.input_tokens),
    microActions: Number(row.micro_actions),
    picoUsd: Number(row.pico_usd),
    unpriced: Number(row.unpriced),
  };
}
