import type { DecisionStore, LogFilter, StoredRow } from '@decisions/router';
import type { Queries } from './database';
import type { Selections } from './sql-log-filter';
import { sumUsage } from './sql-usage';

type Position = Parameters<DecisionStore['readLog']>[1]['before'];

/** Splits the rows that a filter selects into ranges that do not overlap. Each is read by one statement. */
export interface LogRanges {
  /** Starting past `before`. */
  newestFirst(filter: LogFilter, before?: Position): Selections;
  byRisingSeq(filter: LogFilter, afterSeq: number): Selections;
}

type LogReader = Required<Pick<DecisionStore, 'readLog' | 'tailLog' | 'lastSeq' | 'usage' | 'usageByDecision'>>;
export type SqlLog = LogReader & Required<Pick<DecisionStore, 'pruneLog' | 'eraseLog'>>;

export function logReader(query: Queries['query'], ranges: LogRanges): LogReader {
  const readPage = async (selections: Selections, order: string, limit: number): Promise<StoredRow[]> => {
    const page: StoredRow[] = [];
    for await (const { sql, values } of selections) {
      const rows = await query(`SELECT seq, body FROM ${sql} ORDER BY ${order} LIMIT ?`, [
        ...values,
        limit - page.length,
      ]);
      for (const { seq, body } of rows) page.push({ seq: Number(seq), row: JSON.parse(body as string) });
      if (page.length === limit) break;
    }
    return page;
  };

  return {
    readLog: (filter, { limit, before }) => readPage(ranges.newestFirst(filter, before), 'at_ms DESC, seq DESC', limit),
    tailLog: (filter, { limit, afterSeq }) => readPage(ranges.byRisingSeq(filter, afterSeq), 'seq', limit),
    lastSeq: async (org) =>
      Number((await query('SELECT max(seq) AS seq FROM decisions_log WHERE org = ?', [org]))[0]?.seq ?? 0),
    usage: async (filter) =>
      (await sumUsage(query, ranges.newestFirst(filter), [])).map(({ decisionName, ...totals }) => totals),
    usageByDecision: (filter) => sumUsage(query, ranges.newestFirst(filter), ['decision_name']),
  };
}
