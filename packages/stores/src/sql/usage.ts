import type { DecisionUsageTotals } from '@decisions/router';
import type { Queries, Row } from '../database/database';
import type { Selections } from './log-filter';

/** Totals for each day, agent, provider and value of `moreColumns`, over all the selections. */
export async function sumUsage(
  query: Queries['query'],
  selections: Selections,
  moreColumns: readonly 'decision_name'[],
): Promise<DecisionUsageTotals[]> {
  const columns = ['agent', 'provider', ...moreColumns].join(', ');
  const sums = new Map<string, DecisionUsageTotals>();
  for await (const { sql, values } of selections) {
    const rows = await query(
      `SELECT at_ms / 86400000 AS day, ${columns}, count(*) AS calls, sum(is_cached) AS cached,
        count(error_code) AS failed, sum(input_tokens) AS input_tokens, sum(micro_actions) AS micro_actions,
        sum(cost_usd) AS cost_usd, count(*) FILTER (WHERE cost_usd IS NULL AND error_code IS NULL) AS unpriced
      FROM ${sql} GROUP BY 1, ${columns}`,
      values,
    );
    for (const row of rows) {
      const group = JSON.stringify([row.day, row.agent, row.provider, row.decision_name]);
      sums.set(group, addRow(sums.get(group), row));
    }
  }
  return [...sums.values()];
}

function addRow(sum: DecisionUsageTotals | undefined, row: Row): DecisionUsageTotals {
  return {
    day: Number(row.day),
    agent: row.agent as string,
    provider: (row.provider as string | null) ?? undefined,
    decisionName: (row.decision_name as string | null) ?? undefined,
    calls: Number(row.calls) + (sum?.calls ?? 0),
    cached: Number(row.cached) + (sum?.cached ?? 0),
    failed: Number(row.failed) + (sum?.failed ?? 0),
    inputTokens: Number(row.input_tokens) + (sum?.inputTokens ?? 0),
    microActions: Number(row.micro_actions) + (sum?.microActions ?? 0),
    costUsd: Number(row.cost_usd) + (sum?.costUsd ?? 0),
    unpriced: Number(row.unpriced) + (sum?.unpriced ?? 0),
  };
}
