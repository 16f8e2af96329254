import { LRUCache } from 'lru-cache';
import { matchesFilter } from './matches-filter';
import type { DecisionStore, DecisionUsageTotals, LogEntry, LogFilter, StoredRow } from './port';
import { addUp } from './totals';

const MAX_ROWS = 10_000;
/** A row counts once for each of its answers, so that wide calls cannot take much more memory than narrow ones. */
const MAX_ANSWERS = 50_000;
const DAY_MS = 86_400_000;

interface Kept {
  readonly seq: number;
  readonly microActions: number;
  row: LogEntry['row'];
}

type MemoryLog = Pick<
  DecisionStore,
  'readLog' | 'tailLog' | 'lastSeq' | 'usage' | 'usageByDecision' | 'eraseLog' | 'pruneLog'
> & {
  /** Returns false for a row that is already there. */
  append(entry: LogEntry): boolean;
};

/** Keeps the newest rows. */
export function memoryLog(): MemoryLog {
  const kept = new LRUCache<string, Kept>({ max: MAX_ROWS, maxSize: MAX_ANSWERS });
  let lastSeq = 0;
  const select = (filter: LogFilter): Kept[] =>
    [...kept.rvalues()].filter((each) => matchesFilter((each as Kept).row, filter)) as Kept[];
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
    usage: async (filter) =>
      addUp(select(filter).map(usageOf), ({ day, agent, provider }) => ({ day, agent, provider })),
    usageByDecision: async (filter) =>
      addUp(select(filter).map(usageOf), ({ day, agent, provider, decisionName }) => ({
        day,
        agent,
        provider,
        decisionName,
      })),
    async eraseLog(rows) {
      for (const row of rows) {
        const stored = kept.peek(row.decisionId);
        if (stored?.row.org === row.org) stored.row = row;
      }
    },
    pruneLog: async (filter) => select(filter).filter(({ row }) => kept.delete(row.decisionId)).length,
  };
}

function atMs({ row }: Kept): number {
  return Date.parse(row.at);
}

function usageOf(kept: Kept): DecisionUsageTotals {
  const { agent, provider, decisionName, cached, error, inputTokens = 0, costUsd } = kept.row;
  return {
    day: Math.floor(atMs(kept) / DAY_MS),
    agent,
    provider,
    decisionName,
    calls: 1,
    cached: Number(cached),
    failed: Number(Boolean(error)),
    inputTokens,
    microActions: kept.microActions,
    costUsd: costUsd ?? 0,
    unpriced: Number(!error && costUsd === undefined),
  };
}
