import type { AnswerCache } from '../cache/answer-cache';
import type { LogWriter } from '../log/writer';
import type { CallRecord } from '../model/record';
import { erasedRow } from '../model/stored/erased-row';
import { toRow } from '../model/to-row';
import { erasureKeys, hasErasedHereSince, isErased } from '../store/erasure-marks';
import type { DecisionStore } from '../store/port';
import { StoreDisabled } from '../store/store-error';
import type { LapseNotice } from '../telemetry/lapse-notice';

export interface Recorder {
  readonly writer: LogWriter;
  readonly cache: AnswerCache;
  readonly store: DecisionStore;
  readonly tellOfLapse: LapseNotice;
}

/** Writes the row and its charge. It resolves once they are written or queued, and never rejects. */
export async function recordCall(recorder: Recorder, record: CallRecord, isLate: boolean): Promise<void> {
  const { writer, cache, store, tellOfLapse } = recorder;
  const { askedAtMs } = record;
  const { ending } = record.outcome;
  // A store that can never be used could never take the row either.
  if (ending.kind === 'failed' && ending.error instanceof StoreDisabled) return;
  const row = toRow(record);
  tellOfLapse(row);
  // If the marks cannot be read now, the writer looks again after the write.
  const wasErased =
    hasErasedHereSince(askedAtMs) &&
    (await isErased(store, { keys: erasureKeys(row.org, row.subject), sinceMs: askedAtMs }).catch(() => false));
  if (wasErased) await cache.remove([row]);
  await writer.write(wasErased ? erasedRow(row) : row, askedAtMs, isLate);
}
