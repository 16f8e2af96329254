import { deepStrictEqual as equal } from 'node:assert';
import type { DecisionStore, HoldRequest, LogEntry, LogFilter, LogRow, OrgCredit } from '@decisions/router';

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
  return rowsIn(await store.readLog(filter, { limit: 1000 }));
}

export function rowsIn(page: readonly { row: LogRow }[]): LogRow[] {
  return page.map(({ row }) => row);
}

export async function holdOne(
  store: DecisionStore,
  holder: string,
  { ttlMs = 60_000, ...request }: Partial<HoldRequest> & { org: string; ttlMs?: number | undefined },
): Promise<OrgCredit | undefined> {
  const credits = await store.hold({ holder, ttlMs, requests: [{ keep: 0, want: 0, ...request }] });
  const credit = credits.get(request.org) as OrgCredit | undefined;
  return credit && { ...credit };
}

/** Eight holders each want 4 of 10 at once. `hold` gives what the others held by then. */
export async function checkRace(hold: (holder: string) => Promise<number | undefined>): Promise<void> {
  const held = await Promise.all([...'abcdefgh'].map(async (holder) => (await hold(holder)) ?? 0));
  held.sort((a, b) => a - b);
  equal(held, [0, 4, 8, 10, 10, 10, 10, 10]);
}
