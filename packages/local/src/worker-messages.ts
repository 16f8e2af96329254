import type { DecisionError } from '@decisions/protocol';
import type { Answered } from './answerer';
import type { Command } from './model-host';

export interface WorkerData {
  /** Shared memory, which is 1 from when a command is sent until it ends. An exiting process can get no message. */
  readonly busy: Int32Array;
}

/** `abort` applies to the command that is running, if any. */
export type ToWorker = Command | { readonly type: 'abort' };

/** An error keeps only its message, stack and cause between threads, so the rest of a `DecisionError` goes beside it. */
export type FromWorker =
  | { readonly result: Answered | undefined }
  | { readonly error: Error; readonly details: Pick<DecisionError, 'code' | 'reason'> | undefined };
