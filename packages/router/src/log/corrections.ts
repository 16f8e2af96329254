// Erasures and labels that came while a row waited. They reach the store after the row, and never hold up a charge.

import { sleep } from '@decisions/protocol/internal';
import { erasedRow } from '../model/stored/erased-row';
import { areErased, erasureKeys, hasErasedHereSince } from '../store/erasure-marks';
import type { DecisionStore } from '../store/port';
import { isDisabled } from '../store/store-error';
import { withTimeLimit } from '../store/time-limit';
import type { Pending } from './pending-rows';

const WAIT_MS = 15_000;
const MAX_TRIES = 3;
const PAUSE_MS = 500;

export function needsCorrecting(pending: Pending): boolean {
  return hasCorrections(pending) || mayBeErased(pending);
}

function hasCorrections({ needsErasing, amendments }: Pending): boolean {
  return Boolean(needsErasing || amendments?.length);
}

/** Another client's erasure cannot find a row that is not written yet, so such a row looks for the erasure. */
function mayBeErased({ row, isLate, askedAtMs }: Pending): boolean {
  return !row.erased && (isLate === true || hasErasedHereSince(askedAtMs));
}

/** Brings rows that have just been written up to date. Returns those that it gave up on, each with the cause. */
export async function correct(
  store: DecisionStore,
  rows: readonly Pending[],
  onDone: (pending: Pending) => void,
): Promise<Map<Pending, unknown>> {
  const failures = new Map<Pending, unknown>();
  for (let left = rows, tries = 0; left.length > 0 && tries < MAX_TRIES; tries++) {
    if (tries > 0) await sleep(PAUSE_MS);
    const [check] = await Promise.allSettled([catchUpWithErasures(store, left)]);
    for (const pending of left) {
      try {
        // More can come during any wait, so nothing is awaited between this loop and `onDone`.
        while (hasCorrections(pending)) await applyNext(store, pending);
        if (check.status === 'rejected') throw check.reason;
        failures.delete(pending);
        onDone(pending);
      } catch (cause) {
        failures.set(pending, cause);
      }
    }
    left = left.filter((pending) => failures.has(pending) && !isDisabled(failures.get(pending)));
  }
  return failures;
}

async function catchUpWithErasures(store: DecisionStore, rows: readonly Pending[]): Promise<void> {
  const suspects = rows.filter(mayBeErased);
  if (suspects.length === 0) return;
  const data = suspects.map(({ row, askedAtMs }) => ({ keys: erasureKeys(row.org, row.subject), sinceMs: askedAtMs }));
  // The store has just taken these rows, so any outage is over.
  const erased = await areErased(store, data, { failsFast: false });
  for (const pending of suspects.filter((_, index) => erased[index])) {
    pending.row = erasedRow(pending.row);
    pending.needsErasing = true;
  }
}

async function applyNext(store: DecisionStore, pending: Pending): Promise<void> {
  const [amend] = pending.amendments ?? [];
  if (pending.needsErasing) {
    await withTimeLimit(WAIT_MS, store.eraseLog([pending.row]));
    pending.needsErasing = false;
  } else if (amend) {
    await withTimeLimit(WAIT_MS, store.amendLog(pending.row, amend));
    pending.amendments?.shift();
  }
}
