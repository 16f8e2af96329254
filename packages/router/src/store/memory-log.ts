import { LRUCache } from 'lru-cache';
import type { DecisionStore, LogEntry, LogFilter, StoredRow, UsageTotals } from './port';

const MAX_ROWS = 10_000;
/** A row counts once for each of its answers, so that wide calls cannot take much more memory than narrow ones. */
const MAX_ANSWERS = 50_000;
const DAY_MS = 86_400_000;

interface Kept extends LogEntry, StoredRow {}

type MemoryLog = Pick<DecisionStore, 'readLog' | 'tailLog' | 'lastSeq' | 'usage' | 'pruneLog'> & {
  /** Returns false for a row that is already there. */
  append(entry: LogEntry): boolean;
};

/** Keeps the newest rows. */
export function memoryLog(): MemoryLog {
  const kept = new LRUCache<string, Kept>({ max: MAX_ROWS, maxSize: MAX_ANSWERS });
  let lastSeq = 0;
  const select = (filter: LogFilter): Kept[] =>
    [...kept.rvalues()].filter((each) => matches(each as Kept, filter)) as Kept[];
  const firstOf = (rows: Kept[], limit: number): StoredRow[] =>
    rows.slice(0, limit).map(({ seq, row }) => ({ seq, row: structuredClone(row) }));

  return {
    append({ row, microActions }) {
      if (kept.has(row.decisionId)) return false;
      kept.set(
        row.decisionId,
        { seq: ++lastSeq, row, microActions },
        { size: Object.keys(row.answers ?? {}).length || 1 },
      );
      return true;
    },
    async readLog(filter, { limit, before }) {
      const rows = select(filter).filter((each) => !before || (atMs(each) - before.atMs || each.seq - before.seq) < 0);
      return firstOf(
        rows.sort((a, b) => atMs(b) - atMs(a) || b.seq - a.seq),
        limit,
      );
    },
    tailLog: async (filter, { limit, afterSeq }) =>
      firstOf(
        select(filter).filter(({ seq }) => seq > afterSeq),
        limit,
      ),
    lastSeq: async (org) => select({ org }).at(-1)?.seq ?? 0,
    usage: async (filter) => total(select(filter)),
    pruneLog: async (filter) => select(filter).filter(({ row }) => kept.delete(row.decisionId)).length,
  };
}

function atMs({ row }: Kept): number {
  return Date.parse(row.at);
}

function matches(kept: Kept, filter: LogFilter): boolean {
  const { row } = kept;
  const { sinceMs, untilMs, error } = filter;
  const fields = ['org', 'agent', 'provider', 'decisionName', 'decisionId'] as const;
  return (
    fields.every((field) => filter[field] === undefined || filter[field] === row[field]) &&
    (sinceMs === undefined || atMs(kept) >= sinceMs) &&
    (untilMs === undefined || atMs(kept) < untilMs) &&
    (error === undefined || error === Boolean(row.error) || error === row.error?.code)
  );
}

function total(rows: readonly Kept[]): UsageTotals[] {
  const groups = new Map<string, UsageTotals>();
  for (const kept of rows) {
    const { agent, provider, cached, error, inputTokens = 0, costUsd } = kept.row;
    const day = Math.floor(atMs(kept) / DAY_MS);
    const key = JSON.stringify([day, agent, provider]);
    const sum = groups.get(key) ?? {
      calls: 0,
      cached: 0,
      failed: 0,
      inputTokens: 0,
      microActions: 0,
      costUsd: 0,
      unpriced: 0,
    };
    groups.set(key, {
      day,
      agent,
      provider,
      calls: sum.calls + 1,
      cached: sum.cached + Number(cached),
      failed: sum.failed + Number(Boolean(error)),
      inputTokens: sum.inputTokens + inputTokens,
      microActions: sum.microActions + kept.microActions,
      costUsd: sum.costUsd + (costUsd ?? 0),
      unpriced: sum.unpriced + Number(!error && costUsd === undefined),
    });
  }
  return [...groups.values()];
}
