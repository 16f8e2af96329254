import type { LogEntry } from '@decisions/router';
import type { Value } from './database';

interface LogColumn {
  readonly name: string;
  readonly type: 'text' | 'bigint' | 'float8';
  read(entry: LogEntry): Value;
}

/** What `record` writes to `decisions_log`. */
export const LOG_COLUMNS: readonly LogColumn[] = [
  { name: 'decision_id', type: 'text', read: ({ row }) => row.decisionId },
  { name: 'at_ms', type: 'bigint', read: ({ row }) => Date.parse(row.at) },
  { name: 'org', type: 'text', read: ({ row }) => row.org },
  { name: 'agent', type: 'text', read: ({ row }) => row.agent },
  { name: 'provider', type: 'text', read: ({ row }) => row.provider ?? null },
  { name: 'decision_name', type: 'text', read: ({ row }) => row.decisionName ?? null },
  { name: 'error_code', type: 'text', read: ({ row }) => row.error?.code ?? null },
  { name: 'cached', type: 'bigint', read: ({ row }) => Number(row.cached) },
  { name: 'input_tokens', type: 'bigint', read: ({ row }) => row.inputTokens ?? null },
  { name: 'cost_usd', type: 'float8', read: ({ row }) => row.costUsd ?? null },
  { name: 'micro_actions', type: 'bigint', read: ({ microActions }) => microActions },
  { name: 'body', type: 'text', read: ({ row }) => JSON.stringify(row) },
  { name: 'purpose', type: 'text', read: ({ row }) => row.purpose ?? 'live' },
  { name: 'subject', type: 'text', read: ({ row }) => row.subject ?? null },
  { name: 'decision_version', type: 'bigint', read: ({ row }) => row.decisionVersion ?? null },
  // A provider's reply names the model, and a NUL in it would make PostgreSQL refuse the charge.
  { name: 'model', type: 'text', read: ({ row }) => row.model?.replaceAll('\0', '\uFFFD') ?? null },
];

export const LOG_COLUMN_NAMES: string = LOG_COLUMNS.map(({ name }) => name).join(', ');
