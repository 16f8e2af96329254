import { matchesAddedFields } from '../store/matches-filter';
import { fromStore } from '../store/outage';
import type { DecisionStore, LogFilter, LogPosition, StoredRow } from '../store/port';

const SCAN_SIZE = 1000;

export interface Page {
  readonly rows: StoredRow[];
  /** Where the next page starts. Absent on the last. */
  readonly next: LogPosition | undefined;
}

/** Newest first. A store written before a filter existed ignores it, so each row is checked here and more are read. */
export async function readMatching(
  store: DecisionStore,
  filter: LogFilter,
  { limit, before }: { readonly limit: number; readonly before?: LogPosition | undefined },
): Promise<Page> {
  const matching: StoredRow[] = [];
  // One more than the limit shows whether there is a next page.
  let page = { limit: limit + 1, before };
  for (;;) {
    const found = await fromStore(() => store.readLog(filter, page));
    matching.push(...found.filter(({ row }) => matchesAddedFields(row, filter)));
    if (matching.length > limit) return { rows: matching.slice(0, limit), next: positionOf(matching[limit - 1]) };
    if (found.length < page.limit) return { rows: matching, next: undefined };
    page = { limit: SCAN_SIZE, before: positionOf(found.at(-1)) };
  }
}

export function positionOf(stored: StoredRow | undefined): LogPosition | undefined {
  return stored && { atMs: Date.parse(stored.row.at), seq: stored.seq };
}
