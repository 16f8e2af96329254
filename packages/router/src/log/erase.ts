import { DecisionError } from '@decisions/protocol';
import { closedObject, nameSchema, parseInput, withoutUndefined } from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import type { Scope } from '../client/scope';
import { fromStore, lacks } from '../store/outage';
import type { LogPosition } from '../store/port';
import { readMatching } from './read-matching';
import type { LogRow } from './row';

const PAGE_SIZE = 500;
const ERASED_MESSAGE = 'Erased.';

/** One person, or with `everything` the whole org. */
export type EraseTarget =
  | { readonly subject: string; readonly everything?: undefined }
  | { readonly everything: true; readonly subject?: undefined };

const targetSchema = closedObject({ subject: z.optional(nameSchema), everything: z.optional(z.literal(true)) });

/** Returns how many stored rows it erased. */
export async function erase({ org, services }: Scope, target: unknown): Promise<number> {
  const subject = subjectOf(target);
  const { store, recorder, callsInFlight } = services;
  const { eraseLog } = store;
  if (!eraseLog) throw lacks('eraseLog', 'Erasing');

  const erasedIds = new Set<string>();
  const eraseIfTheirs = (row: LogRow): LogRow => {
    if (row.org !== org || row.erased || (subject !== undefined && row.subject !== subject)) return row;
    erasedIds.add(row.decisionId);
    return erasedRow(row);
  };
  for (const call of callsInFlight) call.rewrites.push(eraseIfTheirs);
  await recorder.erasePending(eraseIfTheirs);

  let count = 0;
  let before: LogPosition | undefined;
  do {
    const page = await readMatching(store, { org, subject }, { limit: PAGE_SIZE, before });
    const rows = page.rows.filter(({ row }) => !row.erased).map(({ row }) => erasedRow(row));
    if (rows.length > 0) await fromStore(() => eraseLog.call(store, rows));
    count += rows.filter(({ decisionId }) => !erasedIds.has(decisionId)).length;
    before = page.next;
  } while (before);
  return count + erasedIds.size;
}

function subjectOf(target: unknown): string | undefined {
  const { subject, everything } = parseInput(targetSchema, target, ['target']);
  // As in `{ subject: user?.id, everything }`: a subject that is missing must never come to mean everyone.
  if (everything ? !('subject' in (target as object)) : subject !== undefined) return subject;
  const message = 'erase takes either a subject, or everything: true for the whole org. The subject must be set.';
  throw new DecisionError('decision_invalid', message);
}

/** Keeps what the bill is made from. Messages go too, since a custom provider's could quote anything. */
function erasedRow({ state, answers, subject, metadata, gate, review, sample, labels, live, ...row }: LogRow): LogRow {
  return withoutUndefined({
    ...row,
    attempts: row.attempts?.map(({ message, requestId, ...attempt }) => attempt),
    error: row.error && { ...row.error, message: ERASED_MESSAGE },
    erased: true,
  });
}
