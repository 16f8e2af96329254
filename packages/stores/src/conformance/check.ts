import type { DecisionStore, LogEntry, LogFilter, LogRow } from '@decisions/router';

export type Check = (store: DecisionStore, org: string) => Promise<void>;

export const DAY_MS = 86_400_000;
export const START_MS: number = Date.UTC(2026, 0, 1);
export const AWKWARD = `'; DROP TABLE "x" -- ? $1 % 😀`;

export function entry(org: string, fields: Partial<LogRow> = {}, offsetMs = 0): LogEntry {
  const at = new Date(START_MS + offsetMs).toISOString();
  const row = {
    decisionId: crypto.randomUUID(),
    at,
    org,
    agent: 'a',
    actions: 0.005,
    cached: false,
    durationMs: 1.5,
    ...fields,
  };
  return { row, microActions: Math.round(row.actions * 1e6) };
}

export async function rowsOf(store: DecisionStore, filter: LogFilter): Promise<LogRow[]> {
  return (await store.readLog(filter, { limit: 1000 })).map(({ row }) => row);
}
