import type { Json } from '@decisions/protocol';
import { LRUCache } from 'lru-cache';
import { AnswerTally } from '../model/answer-tally';
import { IS_SELECTED } from '../model/review-queue';
import { stateSize } from '../model/state-size';
import type { LogRow } from '../model/stored/row';
import { addUp, type RunningTotals, totalsOfRow } from '../model/stored/totals';
import type { MemoryTotals } from './memory-totals';
import type { DecisionStore, LogFilter, LogPosition, StoredRow } from './port';
import { RecentIds } from './recent-ids';

const MAX_ROWS = 10_000;
/** As many rows as a client keeps for retry. */
const MAX_DELETED_IDS = 100_000;
/** A row counts once for each of its answers, so that wide calls cannot take much more memory than narrow ones. */
const MAX_ANSWERS = 50_000;
/** For the states of queued calls, and again for those of labelled ones. */
const MAX_SAMPLE_CHARACTERS = 32_000_000;

interface Kept extends LogPosition {
  readonly row: LogRow;
  /** The daily totals that count it. */
  readonly totals: RunningTotals;
}

type MemoryLog = Pick<
  DecisionStore,
  'readLog' | 'tailLog' | 'lastSeq' | 'usage' | 'countAnswers' | 'eraseLog' | 'pruneLog' | 'amendLog' | 'readReviews'
> & {
  /** Returns false for a row that is already there. */
  append(row: LogRow): boolean;
};

/** Keeps the newest rows. Queued and labelled ones have room of their own, so that other traffic cannot push them out. */
export function memoryLog(addToTotals: MemoryTotals['add']): MemoryLog {
  // A write that seemed to fail can come again after its row has gone, and must not be charged twice.
  const deletedIds = new RecentIds(MAX_DELETED_IDS);
  let lastDeletedAtMs = -Infinity;
  const wasDeleted = (id: string, atMs: number): boolean => atMs <= lastDeletedAtMs && deletedIds.has(id);
  const noteDeleted = ({ row, atMs, totals }: Kept): void => {
    deletedIds.add(row.decisionId);
    lastDeletedAtMs = Math.max(lastDeletedAtMs, atMs);
    totals.prunedUntilMs = Math.max(totals.prunedUntilMs, atMs + 1);
  };
  const dispose: LRUCache.Disposer<string, Kept> = (kept, _, reason) => void (reason === 'evict' && noteDeleted(kept));
  const plain = new LRUCache<string, Kept>({
    dispose,
    max: MAX_ROWS,
    maxSize: MAX_ANSWERS,
    sizeCalculation: ({ row }) => Object.keys(row.answers ?? {}).length || 1,
  });
  const [queued, labelled] = [samplesShelf(dispose), samplesShelf(dispose)];
  const shelves = [plain, queued, labelled];
  const find = (id: string): Kept | undefined => plain.peek(id) ?? queued.peek(id) ?? labelled.peek(id);
  const remove = (id: string): boolean => shelves.some((shelf) => shelf.delete(id));
  const put = (kept: Kept): void => {
    const { labels, sample, decisionId } = kept.row;
    (labels ? labelled : sample ? queued : plain).set(decisionId, kept);
  };
  const replace = (kept: Kept, row: Kept['row']): void => {
    remove(row.decisionId);
    put({ ...kept, row });
  };
  let lastSeq = 0;
  const select = (filter: LogFilter): Kept[] =>
    (filter.decisionId === undefined
      ? shelves.flatMap((shelf) => [...shelf.rvalues()] as Kept[])
      : [find(filter.decisionId) ?? []].flat()
    )
      .filter((kept) => matches(kept, filter))
      .sort((a, b) => a.seq - b.seq);
  const firstOf = (rows: Kept[], limit: number): StoredRow[] =>
    rows.slice(0, limit).map(({ seq, row }) => ({ seq, row: structuredClone(row) }));

  return {
    append(row) {
      const added = totalsOfRow(row);
      if (find(row.decisionId) || wasDeleted(row.decisionId, added.lastAtMs)) return false;
      put({ seq: ++lastSeq, atMs: added.lastAtMs, row, totals: addToTotals(row.org, added) });
      return true;
    },
    async readLog(filter, { limit, before }) {
      const rows = select(filter).filter((each) => !before || byTime(each, before) < 0);
      return firstOf(rows.sort(byTime).reverse(), limit);
    },
    async readReviews(filter, { selection, limit, after }) {
      const rows = select(filter).filter(
        (each) => IS_SELECTED[selection](each.row) && (!after || byTime(each, after) > 0),
      );
      return firstOf(rows.sort(byTime), limit);
    },
    tailLog: async (filter, { limit, afterSeq }) =>
      firstOf(
        select(filter).filter(({ seq }) => seq > afterSeq),
        limit,
      ),
    lastSeq: async (org) => select({ org }).at(-1)?.seq ?? 0,
    usage: async (filter) =>
      addUp(
        select(filter).map(({ row }) => totalsOfRow(row)),
        ({ day, agent, provider, decisionName }) => ({ day, agent, provider, decisionName }),
      ),
    async countAnswers(filter) {
      const tally = new AnswerTally();
      for (const { row } of select(filter)) tally.addRow(row);
      return structuredClone(tally.totals());
    },
    async eraseLog(rows) {
      for (const row of rows) {
        const kept = find(row.decisionId);
        if (kept?.row.org === row.org) replace(kept, row);
      }
    },
    async amendLog({ org, decisionId }, amend) {
      const kept = find(decisionId);
      if (kept?.row.org !== org) return undefined;
      const row = amend(kept.row);
      replace(kept, row);
      return structuredClone(row);
    },
    async pruneLog(filter, options) {
      const pruned = select(filter).filter(({ row }) => !(options?.keepLabelled && row.labels));
      for (const kept of pruned) if (remove(kept.row.decisionId)) noteDeleted(kept);
      return pruned.length;
    },
  };
}

const EXACT_FIELDS = ['org', 'agent', 'provider', 'model', 'decisionName', 'decisionVersion', 'subject'] as const;

function matches({ row, atMs }: Kept, filter: LogFilter): boolean {
  const { sinceMs = -Infinity, untilMs = Infinity, error, purpose } = filter;
  return (
    EXACT_FIELDS.every((field) => filter[field] === undefined || filter[field] === row[field]) &&
    atMs >= sinceMs &&
    atMs < untilMs &&
    (error === undefined || error === Boolean(row.error) || error === row.error?.code) &&
    (purpose === undefined || purpose === (row.purpose ?? 'live'))
  );
}

function samplesShelf(dispose: LRUCache.Disposer<string, Kept>): LRUCache<string, Kept> {
  // With no `max`, no room is set aside until a row needs it.
  const leastSize = MAX_SAMPLE_CHARACTERS / MAX_ROWS;
  return new LRUCache({
    dispose,
    maxSize: MAX_SAMPLE_CHARACTERS,
    sizeCalculation: ({ row }) => Math.max(row.sample ? stateSize(row.sample.state as Json) : 0, leastSize),
  });
}

function byTime(a: LogPosition, b: LogPosition): number {
  return a.atMs - b.atMs || a.seq - b.seq;
}
