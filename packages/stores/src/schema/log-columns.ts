import type { LogEntry, LogRow } from '@decisions/router';
import { IS_SELECTED, type ReviewSelection } from '@decisions/router/internal';
import type { Value } from '../database/database';
import { answerCodeOf } from './answer-code';

interface LogColumn<Source = LogEntry> {
  readonly name: string;
  readonly type: 'text' | 'bigint' | 'float8';
  readonly read: (source: Source) => Value;
}

type RowColumn = LogColumn<Pick<LogEntry, 'row'>>;

/** What a label can change. Each selection of `readReviews` has a column, which is null in the rows outside it. */
export const AMENDED_COLUMNS: readonly RowColumn[] = [
  { name: 'body', type: 'text', read: ({ row }) => JSON.stringify(row) },
  ...(Object.keys(IS_SELECTED) as ReviewSelection[]).map(
    (selection): RowColumn => ({
      name: `in_${selection}`,
      type: 'bigint',
      read: ({ row }) => (IS_SELECTED[selection](row) ? 1 : null),
    }),
  ),
];

/** What erasing can change. */
export const ERASED_COLUMNS: readonly RowColumn[] = [
  ...AMENDED_COLUMNS,
  { name: 'subject', type: 'text', read: ({ row }) => row.subject ?? null },
  { name: 'answer_code', type: 'text', read: ({ row }) => answerCodeOf(row) },
];

/** What a migration can compute again from the body. */
export const DERIVED_COLUMNS: readonly RowColumn[] = [
  { name: 'purpose', type: 'text', read: ({ row }) => row.purpose ?? 'live' },
  { name: 'decision_version', type: 'bigint', read: ({ row }) => row.decisionVersion ?? null },
  // A provider's reply names the model, and a NUL in it would make PostgreSQL refuse the charge.
  { name: 'model', type: 'text', read: ({ row }) => row.model?.replaceAll('\0', '\uFFFD') ?? null },
  ...ERASED_COLUMNS,
];

/** What `record` writes to `decisions_log`. */
export const LOG_COLUMNS: readonly LogColumn[] = [
  { name: 'decision_id', type: 'text', read: ({ row }) => row.decisionId },
  { name: 'at_ms', type: 'bigint', read: ({ row }) => Date.parse(row.at) },
  { name: 'org', type: 'text', read: ({ row }) => row.org },
  { name: 'agent', type: 'text', read: ({ row }) => row.agent },
  { name: 'provider', type: 'text', read: ({ row }) => row.provider ?? null },
  { name: 'decision_name', type: 'text', read: ({ row }) => row.decisionName ?? null },
  { name: 'error_code', type: 'text', read: ({ row }) => row.error?.code ?? null },
  { name: 'is_cached', type: 'bigint', read: ({ row }) => Number(row.cached) },
  { name: 'input_tokens', type: 'bigint', read: ({ row }) => row.inputTokens ?? null },
  { name: 'cost_usd', type: 'float8', read: ({ row }) => row.costUsd ?? null },
  // Never null, which marks the rows from before the totals.
  { name: 'estimated_usd', type: 'float8', read: ({ row }) => row.estimatedUsd ?? 0 },
  { name: 'micro_actions', type: 'bigint', read: ({ microActions }) => microActions },
  ...DERIVED_COLUMNS,
];

export const LOG_COLUMN_NAMES: string = LOG_COLUMNS.map(({ name }) => name).join(', ');

export function assignmentsTo(columns: readonly RowColumn[]): string {
  return columns.map(({ name }) => `${name} = ?`).join(', ');
}

export function valuesOf(columns: readonly RowColumn[], row: LogRow): Value[] {
  return columns.map(({ read }) => read({ row }));
}
