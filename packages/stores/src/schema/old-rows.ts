import type { LogRow } from '@decisions/router';
import { DAY_MS, erasedRow } from '@decisions/router/internal';
import { type Dialect, placeholders, type Transaction } from '../database/database';
import { DERIVED_COLUMNS, valuesOf } from './log-columns';

/** The log's rows with `afterSeq < seq <= lastSeq`. */
export type SeqRange = readonly [afterSeq: number, lastSeq: number];

/** A cached answer lives for a day at most. The second day allows for slow calls and clocks that differ. */
const CACHE_LIFE_MS: number = 2 * DAY_MS;

const NAMES: readonly string[] = DERIVED_COLUMNS.map(({ name }) => name);
const VALUES = `(CAST(? AS bigint), ${DERIVED_COLUMNS.map(({ type }) => `CAST(? AS ${type})`)})`;

/** Fills the columns that 0.1.0 left null, and removes what erasing in 0.2.0 left behind. Its codes also lacked gates' verdicts and failures. */
export async function updateOldRows(transaction: Transaction, range: SeqRange, { rowLock }: Dialect): Promise<void> {
  const found = await transaction.query(
    `SELECT seq, body FROM decisions_log
    WHERE seq > ? AND seq <= ? AND (purpose IS NULL OR body LIKE '%"erased":true%' OR body LIKE '%"gate":{%'
      OR (error_code IS NOT NULL AND body NOT LIKE '%"wording":{%')) ${rowLock}`,
    range,
  );
  const rows = found.flatMap(({ seq, body }) => {
    try {
      const stored: LogRow = JSON.parse(body as string);
      const row = stored.erased ? erasedRow(stored) : stored;
      const values = valuesOf(DERIVED_COLUMNS, row);
      return values.every(fitsColumn) ? { row, values: [Number(seq), ...values] } : [];
    } catch {
      // A damaged row fails the reads that meet it. It must not shut the whole log.
      return [];
    }
  });
  if (rows.length === 0) return;
  await transaction.query(
    `WITH updated (seq, ${NAMES}) AS (VALUES ${rows.map(() => VALUES)})
    UPDATE decisions_log SET ${NAMES.map((name) => `${name} = updated.${name}`)}
    FROM updated WHERE decisions_log.seq = updated.seq`,
    rows.flatMap(({ values }) => values),
  );
  const erased = rows.map(({ row }) => row).filter((row) => row.erased && Date.parse(row.at) > 0);
  if (erased.length === 0) return;
  await dropCachedAnswers(transaction, erased);
  transaction.scrubAfterCommit?.();
}

function fitsColumn(value: unknown, place: number): boolean {
  if (value === null) return true;
  if (DERIVED_COLUMNS[place]?.type === 'text') return typeof value === 'string' && !value.includes('\0');
  return Number.isInteger(value) && Math.abs(value as number) < 2 ** 31;
}

/** An entry of 0.2.0 ends with the id of the call that paid for it. */
async function dropCachedAnswers({ query }: Transaction, rows: readonly LogRow[]): Promise<void> {
  const endings = rows.map(({ decisionId, cachedFrom }) => `"${cachedFrom ?? decisionId}"}`);
  const timesMs = rows.map(({ at }) => Date.parse(at));
  for (const length of new Set(endings.map((ending) => ending.length))) {
    await query(
      `DELETE FROM decisions_cache
      WHERE expires_at_ms BETWEEN ? AND ? AND substr(body, length(body) + 1 - ?) IN ${placeholders(endings.length)}`,
      [Math.min(...timesMs), Math.max(...timesMs) + CACHE_LIFE_MS, length, ...endings],
    );
  }
}
