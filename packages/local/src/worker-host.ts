import { Worker } from 'node:worker_threads';
import { DecisionError } from '@decisions/protocol';
import { onAbort } from '@decisions/protocol/internal';
import type { Answered } from './answerer';
import type { Command, ModelHost } from './model-host';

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

/** Far longer than one run, or than opening a model. */
const EXIT_WAIT_MS = 20_000;

/** Runs the model on a thread of its own, which keeps the process alive only while it has a command. */
export function hostOnWorker(file: string): ModelHost {
  const busy = new Int32Array(new SharedArrayBuffer(4));
  // The application's flags are for its own entry: `--input-type` would stop this one, and a preload would run again.
  const worker = new Worker(file, { execArgv: [], workerData: { busy } satisfies WorkerData });
  const send = (message: ToWorker): void => worker.postMessage(message);
  let settle: ((reply: FromWorker) => void) | undefined;
  let isClosing = false;
  let ending: FromWorker | undefined;

  const end = (cause?: Error): void => {
    const error = new Error(`the thread that runs the local model stopped${cause ? `: ${cause.message}` : '.'}`, {
      cause,
    });
    ending ??= { error, details: { code: 'decision_unavailable', reason: undefined } };
    settle?.(ending);
  };
  worker.on('message', (reply: FromWorker) => settle?.(reply));
  worker.on('error', end).on('exit', () => end());

  // Stopping a thread that is inside the native runtime aborts the process, so an exit first lets the current run end.
  const finishBeforeExit = (): void => {
    send({ type: 'abort' });
    Atomics.wait(busy, 0, 1, EXIT_WAIT_MS);
  };

  return {
    get isClosed() {
      return ending !== undefined;
    },
    async run(command, signal) {
      worker.ref();
      process.on('exit', finishBeforeExit);
      const unlisten = onAbort(signal, () => send({ type: 'abort' }));
      const reply =
        ending ??
        (await new Promise<FromWorker>((resolve) => {
          settle = resolve;
          Atomics.store(busy, 0, 1);
          send(command);
        }));
      settle = undefined;
      unlisten();
      process.off('exit', finishBeforeExit);
      worker.unref();
      if (isClosing) void worker.terminate();
      if ('result' in reply) return reply.result;
      const { error, details } = reply;
      if (!details) throw error;
      throw new DecisionError(details.code, error.message, {
        provider: 'local',
        reason: details.reason,
        cause: error.cause,
      });
    },
    close() {
      isClosing = true;
      if (!settle) void worker.terminate();
    },
  };
}
