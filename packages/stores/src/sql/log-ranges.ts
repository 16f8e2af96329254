import type { DecisionStore, LogFilter, StoredRow } from '@decisions/router';
import type { Query } from '../database/database';
import type { RowFilter, Selections } from './log-filter';

type Position = Parameters<DecisionStore['readLog']>[1]['before'];

export type Order = 'ASC' | 'DESC';

/** Splits the rows that a filter selects into ranges that do not overlap. Each is read by one statement. */
export interface LogRanges {
  /** By `at_ms` and then `seq`, starting past `start`. */
  byTime(filter: RowFilter, order: Order, start?: Position): Selections;
  byRisingSeq(filter: LogFilter, afterSeq: number): Selections;
  /** In any order, and short enough that a result for each of a range's rows would fit in memory. */
  forCounting(filter: LogFilter): Selections;
}

/** The first `limit` rows of selections that already follow each other in that order. */
export async function readPage(
  query: Query,
  selections: Selections,
  order: string,
  limit: number,
): Promise<StoredRow[]> {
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
}
