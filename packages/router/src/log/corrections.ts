// Erasures and labels that came while a row waited. They reach the store after the row, and never hold up a charge.

import { erasedRow } from '../model/stored/erased-row';
import { dataOf, hasErasedHereSince, type PersonalData } from '../store/erasure-marks';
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

/** Brings a row that has just been written up to date. After a failure, it can be run again. */
export async function correct(
  store: DecisionStore,
  wasErased: (data: PersonalData) => Promise<boolean>,
  pending: Pending,
): Promise<void> {
  // The labels do not wait for marks that cannot be read.
  await apply(store, pending);
  if (mayBeErased(pending) && (await wasErased(await dataOf(pending.row, pending.askedAtMs)))) {
    pending.row = erasedRow(pending.row);
    pending.needsErasing = true;
  }
  await apply(store, pending);
}

async function apply(store: DecisionStore, pending: Pending): Promise<void> {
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
