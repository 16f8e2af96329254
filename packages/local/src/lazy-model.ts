import type { QueueTimer } from '@decisions/protocol';
import { FairQueue, onAbort, SharedWork, untilAborted } from '@decisions/protocol/internal';
import type { Answered, Asked, Method } from './answerer';
import type { Loadable, LoadTask, WaitOptions } from './loading';
import { bytesToFetch, isOnDisk, type ModelSource, openModel } from './model-folder';
import { hostOnThisThread, type ModelHost } from './model-host';
import { disableTelemetry } from './telemetry';
import { findWorkerFile } from './worker-file';
import { hostOnWorker } from './worker-host';

/** A model that is fetched and opened when it is first needed, and answers calls one at a time. */
export interface LazyModel extends Loadable {
  answer(asked: Asked, signal: AbortSignal, queue: QueueTimer | undefined): Promise<Answered>;
  /** Frees the model now, and not when it is collected. */
  close(): void;
}

// A provider has no `close`, and a thread is never collected, so a model's thread ends when the model is dropped.
const abandoned = new FinalizationRegistry<ModelHost>((host) => host.close());

export function lazyModel(method: Method, source: ModelSource): LazyModel {
  const waiting = new FairQueue<() => Promise<unknown>>();
  const loading = new SharedWork<'model', ModelHost>();
  const listeners = new Set<LoadTask['onProgress']>();
  let isServing = false;
  let opened: ModelHost | undefined;

  const open = async ({ signal }: Pick<LoadTask, 'signal'>): Promise<ModelHost> => {
    const onProgress: LoadTask['onProgress'] = (progress) => {
      for (const listener of listeners) listener(progress);
    };
    opened = await openHost(method, { ...source, onProgress, signal });
    abandoned.register(load, opened);
    return opened;
  };

  const load = async ({ onProgress, signal }: WaitOptions = {}): Promise<ModelHost> => {
    signal?.throwIfAborted();
    if (opened && !opened.isClosed) return opened;
    // A callback that throws ends its own caller's wait, and not the others'.
    const leave = new AbortController();
    const listener: LoadTask['onProgress'] = (progress) => {
      try {
        onProgress?.(progress);
      } catch (error) {
        leave.abort(error);
      }
    };
    const unlisten = signal && onAbort(signal, (reason) => leave.abort(reason));
    listeners.add(listener);
    return loading.join('model', open, leave).finally(() => {
      listeners.delete(listener);
      unlisten?.();
    });
  };

  const serve = async (): Promise<void> => {
    isServing = true;
    for (let next = waiting.shift(); next; next = waiting.shift()) await next();
    isServing = false;
  };

  return {
    bytesToFetch: () => bytesToFetch(source),
    load,
    close: () => opened?.close(),
    async answer(asked, signal, queue) {
      // Waiting for the model to open, or for earlier calls, is not slowness in answering. A download has no such excuse.
      const endQueueWait = queue?.start({ isForStartUp: !opened && isOnDisk(source) });
      let leave: (() => void) | undefined;
      try {
        // The load outlives this call's signal. Otherwise a download longer than the timeout could never finish.
        const host = await untilAborted(load(), signal);
        const answered = new Promise<Answered>((resolve, reject) => {
          const run = (): Promise<void> => {
            endQueueWait?.();
            return (host.run({ type: 'answer', asked }, signal) as Promise<Answered>).then(resolve, reject);
          };
          waiting.add(run, queue);
          leave = () => waiting.delete(run, queue);
        });
        if (!isServing) void serve();
        return await untilAborted(answered, signal);
      } finally {
        leave?.();
        endQueueWait?.();
      }
    },
  };
}

async function openHost(method: Method, source: ModelSource & LoadTask): Promise<ModelHost> {
  await disableTelemetry();
  const workerFile = findWorkerFile();
  const host = workerFile ? hostOnWorker(workerFile) : hostOnThisThread();
  try {
    // The runtime comes first: without it, the download would be wasted.
    await host.run({ type: 'import' }, source.signal);
    source.signal.throwIfAborted();
    await openModel(source, (folder) => host.run({ type: 'open', method, folder }, source.signal));
    return host;
  } catch (error) {
    host.close();
    throw error;
  }
}
