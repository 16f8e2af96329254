import type { DecisionStore, LogFilter, LogPosition, StoredRow } from '../store/port';
import { fromStore } from '../store/store-error';

export interface Page {
  readonly rows: StoredRow[];
  /** Where the next page starts. Absent on the last. */
  readonly next: LogPosition | undefined;
}

/** Newest first. */
export async function readPage(
  store: DecisionStore,
  filter: LogFilter,
  { limit, before }: { readonly limit: number; readonly before?: LogPosition | undefined },
): Promise<Page> {
  // One more than the limit shows whether there is a next page.
  const found = await fromStore(() => store.readLog(filter, { limit: limit + 1, before }));
  return { rows: found.slice(0, limit), next: found.length > limit ? positionOf(found[limit - 1]) : undefined };
}

export function positionOf(stored: StoredRow | undefined): LogPosition | undefined {
  return stored && { atMs: Date.parse(stored.row.at), seq: stored.seq };
}
