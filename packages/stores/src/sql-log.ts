import type { DecisionStore, LogFilter, StoredRow, UsageTotals } from '@decisions/router';
import type { Row, Session, Value } from './database';

/** Pruning goes in steps, so that it never keeps other writers waiting for long. */
const PRUNE_STEP = 5000;

const NEWEST_FIRST = 'at_ms DESC, seq DESC';

type Condition = readonly [sql: string, ...values: (Value | undefined)[]];

export function sqlLog({
  query,
  transaction,
}: Session): Pick<DecisionStore, 'readLog' | 'tailLog' | 'lastSeq' | 'usage' | 'pruneLog'> {
  const page = async (
    { sql, values }: ReturnType<typeof where>,
    order: string,
    limit: number,
  ): Promise<StoredRow[]> => {
    const rows = await query(`SELECT seq, body FROM decisions_log WHERE ${sql} ORDER BY ${order} LIMIT ?`, [
      ...values,
      limit,
    ]);
    return rows.map(({ seq, body }) => ({ seq: Number(seq), row: JSON.parse(body as string) }));
  };

  return {
    async readLog(filter, { limit, before }) {
      // In two steps, since SQLite cannot seek to a pair (at_ms, seq), and would rescan rows that share a millisecond.
      const tied = before
        ? await page(where(filter, ['at_ms = ? AND seq < ?', before.atMs, before.seq]), NEWEST_FIRST, limit)
        : [];
      const untilMs = before ? Math.min(before.atMs, filter.untilMs ?? before.atMs) : filter.untilMs;
      return [...tied, ...(await page(where({ ...filter, untilMs }), NEWEST_FIRST, limit - tied.length))];
    },

    tailLog: (filter, { limit, afterSeq }) => page(where(filter, ['seq > ?', afterSeq]), 'seq', limit),

    lastSeq: async (org) =>
      Number((await query('SELECT max(seq) AS seq FROM decisions_log WHERE org = ?', [org]))[0]?.seq ?? 0),

    async usage(filter) {
      const { sql, values } = where(filter);
      const rows = await query(
        `SELECT at_ms / 86400000 AS day, agent, provider, count(*) AS calls, sum(cached) AS cached,
          count(error_code) AS failed, sum(input_tokens) AS input_tokens, sum(micro_actions) AS micro_actions,
          sum(cost_usd) AS cost_usd, count(*) FILTER (WHERE cost_usd IS NULL AND error_code IS NULL) AS unpriced
        FROM decisions_log WHERE ${sql} GROUP BY 1, 2, 3`,
        values,
      );
      return rows.map(usageTotals);
    },

    async pruneLog(filter) {
      const { sql, values } = where(filter);
      const step = `DELETE FROM decisions_log WHERE seq IN (SELECT seq FROM decisions_log WHERE ${sql} LIMIT ${PRUNE_STEP}) RETURNING seq`;
      for (let total = 0; ; ) {
        const { length } = await transaction((each) => each.query(step, values));
        total += length;
        if (length < PRUNE_STEP) return total;
      }
    },
  };
}

/** A condition with an undefined value is left out. */
function where(filter: LogFilter, ...more: Condition[]): { sql: string; values: Value[] } {
  const { error } = filter;
  const all: Condition[] = [
    ['org = ?', filter.org],
    ['agent = ?', filter.agent],
    ['at_ms >= ?', filter.sinceMs],
    ['at_ms < ?', filter.untilMs],
    ['provider = ?', filter.provider],
    ['decision_name = ?', filter.decisionName],
    ['decision_id = ?', filter.decisionId],
    typeof error === 'boolean' ? [error ? 'error_code IS NOT NULL' : 'error_code IS NULL'] : ['error_code = ?', error],
    ...more,
  ];
  const used = all.filter((condition) => !condition.includes(undefined));
  return { sql: used.map(([sql]) => sql).join(' AND '), values: used.flatMap(([, ...values]) => values as Value[]) };
}

function usageTotals(row: Row): UsageTotals {
  return {
    day: Number(row.day),
    agent: row.agent as string,
    provider: (row.provider as string | null) ?? undefined,
    calls: Number(row.calls),
    cached: Number(row.cached),
    failed: Number(row.failed),
    inputTokens: Number(row.input_tokens),
    microActions: Number(row.micro_actions),
    costUsd: Number(row.cost_usd),
    unpriced: Number(row.unpriced),
  };
}
