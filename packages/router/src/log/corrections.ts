// Erasures and labels that came while a row waited. They reach the store after the row, and never hold up a charge.

import { erasedRow } from '../model/stored/erased-row';
import { areErased, erasureKeys, hasErasedHereSince } from '../store/erasure-marks';
import type { DecisionStore } from '../store/port';
import { withTimeLimit } from '../store/time-limit';
import type { Pending } from './pending-rows';

const WAIT_MS = 15_000;

export function needsCorrecting(pending: Pending): boolean {
  return Boolean(pending.needsErasing || pending.amendments?.length || mayBeErased(pending));
}

/** Another client's erasure cannot find a row that is not written yet, so such a row looks for the erasure. */
function mayBeErased({ row, isLate, askedAtMs }: Pending): boolean {
  return !row.erased && (isLate === true || hasErasedHereSince(askedAtMs));
}

/** Erases those rows that an erasure has missed. `applyCorrections` then tells the store. */
export async function catchUpWithErasures(store: DecisionStore, rows: readonly Pending[]): Promise<void> {
  const suspects = rows.filter(mayBeErased);
  if (suspects.length === 0) return;
  const data = suspects.map(({ row, askedAtMs }) => ({ keys: erasureKeys(row.org, row.subject), sinceMs: askedAtMs }));
  const erased = await areErased(store, data);
  for (const pending of suspects.filter((_, index) => erased[index])) {
    pending.row = erasedRow(pending.row);
    pending.needsErasing = true;
  }
}

/** After a failure, it can be run again. */
export async function applyCorrections(store: DecisionStore, pending: Pending): Promise<void> {
  while (pending.needsErasing || pending.amendments?.length) {
    const [amend] = pending.amendments ?? [];
    if (pending.needsErasing) {
      await withTimeLimit(WAIT_MS, store.eraseLog([pending.row]));
      pending.needsErasing = false;
    } else if (amend) {
      await withTimeLimit(WAIT_MS, store.amendLog(pending.row, amend));
      pending.amendments?.shift();
    }
  }
}
