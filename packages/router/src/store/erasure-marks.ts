// Marks of recent erasures, kept in the store. They tell every client about what the eraser could not reach: an answer in
// another client's cache, or a row that another process has not written yet.

import { sha256 } from '@decisions/protocol/internal';
import type { RowTags } from '../model/record';
import type { LogRow } from '../model/stored/row';
import { DAY_MS } from '../model/stored/totals';
import type { DecisionCache } from './port';

/** Longer than a cached answer lives, or a row waits for the store. */
const KEPT_MS: number = 7 * DAY_MS;
const ANYONE = 'anyone';
const EVERYONE = 'everyone';

/** Data that was handed over at some time. */
export interface PersonalData {
  readonly org: string;
  readonly sinceMs: number;
  /** Digests of the people that it is about. Absent when they are not known, and then anyone's erasure counts. */
  readonly subjects: readonly string[] | undefined;
}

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

/** Tells whether data has been erased. It reads each mark once, so make a new one for each check or group of checks. */
export function erasureCheck(marks: DecisionCache): (data: PersonalData) => Promise<boolean> {
  const stamps = new Map<string, Promise<unknown>>();
  return async ({ org, sinceMs, subjects }) => {
    const isMarked = async (who: string): Promise<boolean> => {
      const id = `${org}\n${who}`;
      if (!stamps.has(id))
        stamps.set(
          id,
          keyOf(org, who).then((key) => marks.get(key)),
        );
      return Number(await stamps.get(id)) >= sinceMs;
    };
    if (!(await isMarked(ANYONE))) return false;
    return !subjects || (await Promise.all([EVERYONE, ...subjects].map(isMarked))).includes(true);
  };
}

export async function dataOf({ org, subject }: Pick<LogRow, 'org'> & RowTags, sinceMs: number): Promise<PersonalData> {
  return { org, sinceMs, subjects: await digestsOf(org, subject) };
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
