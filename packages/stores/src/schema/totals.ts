// `decisions_totals` has a row for each org, UTC day, agent, provider and decision. Triggers on the log keep it.
import { DAY_MS } from '@decisions/router/internal';
import type { Dialect } from '../database/database';

/** An empty provider or decision stands for none, since a key cannot be null. */
export const GROUP = 'org, day, agent, provider, decision_name';
export const GROUP_OF_ROW: string = `org, at_ms / ${DAY_MS} AS day, agent, coalesce(provider, '') AS provider, coalesce(decision_name, '') AS decision_name`;

/** For each column that adds up, what some log rows add to it. */
function sums({ toPico }: Pick<Dialect, 'toPico'>): Record<string, string> {
  return {
    calls: 'count(*)',
    cached: 'sum(is_cached)',
    failed: 'count(error_code)',
    input_tokens: 'coalesce(sum(input_tokens), 0)',
    micro_actions: 'sum(micro_actions)',
    pico_usd: `coalesce(sum(${toPico('cost_usd')}), 0)`,
    unpriced: 'count(*) FILTER (WHERE cost_usd IS NULL AND error_code IS NULL)',
    estimated_pico_usd: `coalesce(sum(${toPico('estimated_usd')}), 0)`,
  };
}

/** Adds up log rows by group. `rows` is the text that follows `FROM`. */
export function selectTotals(rows: string, dialect: Pick<Dialect, 'toPico'>): string {
  const columns = Object.entries(sums(dialect)).map(([name, sum]) => `${sum} AS ${name}`);
  return `SELECT ${GROUP_OF_ROW}, ${columns}, min(at_ms) AS first_at_ms, max(at_ms) AS last_at_ms
    FROM ${rows} GROUP BY 1, 2, 3, 4, 5`;
}

/** Every writer locks totals in the order of their key, so that no two can deadlock. */
export function addToTotals(rows: string, dialect: Pick<Dialect, 'toPico'>): string {
  const names = Object.keys(sums(dialect));
  const extreme = (name: string, past: '<' | '>'): string =>
    `${name} = CASE WHEN excluded.${name} ${past} decisions_totals.${name} THEN excluded.${name} ELSE decisions_totals.${name} END`;
  return `INSERT INTO decisions_totals (${GROUP}, ${names}, first_at_ms, last_at_ms)
    ${selectTotals(rows, dialect)} ORDER BY 1, 2, 3, 4, 5
    ON CONFLICT (${GROUP}) DO UPDATE SET ${names.map((name) => `${name} = decisions_totals.${name} + excluded.${name}`)},
      ${extreme('first_at_ms', '<')}, ${extreme('last_at_ms', '>')}`;
}
