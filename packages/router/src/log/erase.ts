import { closedObject, nameSchema, parseInput } from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import type { AnswerCache } from '../cache/answer-cache';
import { invalid } from '../model/faults';
import { erasedRow } from '../model/stored/erased-row';
import type { LogRow } from '../model/stored/row';
import { markErasure } from '../store/erasure-marks';
import type { DecisionStore, LogPosition } from '../store/port';
import { fromStore } from '../store/store-error';
import { readPage } from './query';
import type { LogWriter } from './writer';

const PAGE_SIZE = 500;

/** One person, or with `everything` the whole org. */
export type EraseTarget =
  | { readonly subject: string; readonly everything?: undefined }
  | { readonly everything: true; readonly subject?: undefined };

const targetSchema = closedObject({ subject: z.optional(nameSchema), everything: z.optional(z.literal(true)) });

export interface EraseParts {
  readonly store: DecisionStore;
  readonly writer: LogWriter;
  readonly cache: AnswerCache;
}

/** Returns how many rows it erased. */
export async function erase(org: string, { store, writer, cache }: EraseParts, target: unknown): Promise<number> {
  const subject = subjectOf(target);
  const isTheirs = (row: LogRow): boolean => row.org === org && !row.erased && (!subject || row.subject === subject);
  // Pending rows and their answers go even if the store is down.
  const pending = writer.erase(isTheirs);
  // The mark is set before the log is read, so that a row which lands after that is sure to see it.
  await Promise.all([fromStore(() => markErasure(store, org, subject)), cache.remove(pending), writer.flushErasures()]);

  const pendingIds = new Set(pending.map(({ decisionId }) => decisionId));
  let count = pending.length;
  let before: LogPosition | undefined;
  do {
    const page = await readPage(store, { org, subject }, { limit: PAGE_SIZE, before });
    const rows = page.rows.map(({ row }) => row).filter(isTheirs);
    // The cache goes first, since only a row that is not yet erased says where its answer is.
    await cache.remove(rows);
    if (rows.length > 0) await fromStore(() => store.eraseLog(rows.map(erasedRow)));
    count += rows.filter(({ decisionId }) => !pendingIds.has(decisionId)).length;
    before = page.next;
  } while (before);
  return count;
}

function subjectOf(target: unknown): string | undefined {
  const { subject, everything } = parseInput(targetSchema, target, ['target']);
  // As in `{ subject: user?.id, everything }`: a subject that is missing must never come to mean everyone.
  if (everything ? !('subject' in (target as object)) : subject !== undefined) return subject;
  const message = 'erase takes either a subject, or everything: true for the whole org. The subject must be set.';
  throw invalid(message);
}
