// Marks of recent erasures, kept in the store. They tell every client about what the eraser could not reach: an answer in
// another client's cache, or a row that another process has not written yet.

import { digestOf } from '../model/digest';
import { healthOf } from './health';
import type { DecisionStore } from './port';

/** Data that was handed over at some time. */
export interface PersonalData {
  /** The marks that would cover it. */
  readonly keys: readonly string[];
  readonly sinceMs: number;
}

/** The mark of a whole org, and that of a subject if there is one. They name neither. */
export function erasureKeys(org: string, subject: string | undefined): string[] {
  return (subject === undefined ? [[org]] : [[org], [org, subject]]).map((parts) =>
    digestOf(JSON.stringify(parts), 16),
  );
}

/** The mark that every erasure in an org sets, for data whose subject is not known. */
export function anyErasureKey(org: string): string {
  return digestOf(JSON.stringify([org, null]), 16);
}

let lastMarkMs = Number.NEGATIVE_INFINITY;

/** Whether any client in this process has erased anything since a time. */
export function hasErasedHereSince(sinceMs: number): boolean {
  return lastMarkMs >= sinceMs;
}

/** Without a `subject`, the whole org is erased. */
export function markErasure(store: DecisionStore, org: string, subject: string | undefined): Promise<void> {
  lastMarkMs = preciseNow();
  return store.markErased([...erasureKeys(org, subject).slice(-1), anyErasureKey(org)], lastMarkMs);
}

/** Whether each has been erased. With `failsFast: false`, it asks even a store that has lately hung. */
export async function areErased(
  store: DecisionStore,
  all: readonly PersonalData[],
  { failsFast = true } = {},
): Promise<boolean[]> {
  const wanted = [...new Set(all.flatMap(({ keys }) => keys))];
  const { erasures } = healthOf(store);
  const read = () => store.readErased(wanted);
  const times = await (failsFast ? erasures.run(read) : erasures.watch(read));
  return all.map(({ keys, sinceMs }) => keys.some((key) => (times.get(key) ?? -Infinity) >= sinceMs));
}

export async function isErased(store: DecisionStore, data: PersonalData): Promise<boolean> {
  return (await areErased(store, [data])).includes(true);
}

let last = 0;

/** `Date.now()`, with a fraction that orders this process's calls and erasures within one millisecond. */
export function preciseNow(): number {
  const now = Date.now();
  last = Math.floor(last) === now ? Math.min(last + 0.001, now + 0.999) : now;
  return last;
}
