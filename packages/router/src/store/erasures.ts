// Marks of recent erasures, kept in the store. They tell every client about what the eraser could not reach: an answer in
// another client's cache, or a row that another process has not written yet.
import { sha256 } from '@decisions/protocol/internal';
import type { LogRow } from '../log/row';
import type { DecisionCache } from './port';

/** Longer than a cached answer lives, or a row waits for the store. */
const KEPT_MS: number = 7 * 86_400_000;
const ANYONE = 'anyone';
const EVERYONE = 'everyone';

/** Stands for a call's subject, if it has one, without naming it. */
export async function digestsOf(org: string, subject: string | undefined): Promise<string[]> {
  return subject === undefined ? [] : [await sha256([org, subject])];
}

let lastMarkMs = Number.NEGATIVE_INFINITY;

/** Whether any client in this process has erased anything since a time. */
export function hasErasedHereSince(sinceMs: number): boolean {
  return lastMarkMs >= sinceMs;
}

/** Without a `subject`, the whole org is erased. */
export async function markErasure(marks: DecisionCache, org: string, subject: string | undefined): Promise<void> {
  const [who = EVERYONE] = await digestsOf(org, subject);
  lastMarkMs = preciseNow();
  const stamp = String(lastMarkMs);
  for (const each of [who, ANYONE]) await marks.set(await keyOf(org, each), stamp, KEPT_MS);
}

/** Whether the org, or one of these subjects, was erased after a time. With no list, anyone's erasure counts. */
export async function wasErasedSince(
  marks: DecisionCache,
  { org, sinceMs, digests }: { org: string; sinceMs: number; digests: readonly string[] | undefined },
): Promise<boolean> {
  const isMarked = async (who: string): Promise<boolean> => Number(await marks.get(await keyOf(org, who))) >= sinceMs;
  if (!(await isMarked(ANYONE))) return false;
  return !digests || (await Promise.all([EVERYONE, ...digests].map(isMarked))).includes(true);
}

/** Whether the subject of a call, or its whole org, was erased after the call began. */
export async function wasCallErased(marks: DecisionCache, { org, subject }: LogRow, sinceMs: number): Promise<boolean> {
  return wasErasedSince(marks, { org, sinceMs, digests: await digestsOf(org, subject) });
}

async function keyOf(org: string, who: string): Promise<string> {
  return `decisions:erased:${await sha256([org, who])}`;
}

let last = 0;

/** `Date.now()`, with a fraction that orders this process's calls and erasures within one millisecond. */
export function preciseNow(): number {
  const now = Date.now();
  last = Math.floor(last) === now ? Math.min(last + 0.001, now + 0.999) : now;
  return last;
}
