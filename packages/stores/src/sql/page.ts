import type { StoredRow } from '@decisions/router';
import type { Queries } from '../database/database';
import type { Selections } from './log-filter';

/** The first `limit` rows of selections that already follow each other in that order. */
export async function readPage(
  query: Queries['query'],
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
