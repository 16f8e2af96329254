import { DecisionError } from '@decisions/protocol';
import { closedObject, nameSchema, parseInput } from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import type { Scope } from '../client/scope';
import { markErasure } from '../store/erasures';
import { fromStore, lacks } from '../store/outage';
import type { LogPosition } from '../store/port';
import { erasedRow } from './erased-row';
import { readMatching } from './read-matching';
import type { LogRow } from './row';

const PAGE_SIZE = 500;

/** One person, or with `everything` the whole org. */
export type EraseTarget =
  | { readonly subject: string; readonly everything?: undefined }
  | { readonly everything: true; readonly subject?: undefined };

const targetSchema = closedObject({ subject: z.optional(nameSchema), everything: z.optional(z.literal(true)) });

/** Returns how many stored rows it erased. */
export async function erase({ org, services }: Scope, target: unknown): Promise<number> {
  const subject = subjectOf(target);
  const { store, cache, recorder, callsInFlight } = services;
  const { eraseLog } = store;
  if (!eraseLog) throw lacks('eraseLog', 'Erasing');

  const erasedIds = new Set<string>();
  const eraseIfTheirs = (row: LogRow): LogRow => {
    if (row.org !== org || row.erased || (subject !== undefined && row.subject !== subject)) return row;
    erasedIds.add(row.decisionId);
    void cache.remove([row]);
    return erasedRow(row);
  };
  for (const call of callsInFlight) call.rewrites.push(eraseIfTheirs);
  await recorder.erasePending(eraseIfTheirs);
  // Marked before the log is read, so that a row which lands later is sure to see the mark.
  await markErasure(store.cache, org, subject).catch(() => {});

  let count = 0;
  let before: LogPosition | undefined;
  do {
    const page = await readMatching(store, { org, subject }, { limit: PAGE_SIZE, before });
    const rows = page.rows.map(({ row }) => row).filter(({ erased }) => !erased);
    // The cache goes first, since only a row that is not yet erased says where its answer is.
    await cache.remove(rows);
    if (rows.length > 0) await fromStore(() => eraseLog.call(store, rows.map(erasedRow)));
    count += rows.filter(({ decisionId }) => !erasedIds.has(decisionId)).length;
    before = page.next;
  } while (before);
  // Marked again, since the first mark may have failed, or been dropped by a full cache.
  await fromStore(() => markErasure(store.cache, org, subject));
  return count + erasedIds.size;
}

function subjectOf(target: unknown): string | undefined {
  const { subject, everything } = parseInput(targetSchema, target, ['target']);
  // As in `{ subject: user?.id, everything }`: a subject that is missing must never come to mean everyone.
  if (everything ? !('subject' in (target as object)) : subject !== undefined) return subject;
  const message = 'erase takes either a subject, or everything: true for the whole org. The subject must be set.';
  throw new DecisionError('decision_invalid', message);
}
