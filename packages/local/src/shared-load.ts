import { untilAborted } from '@decisions/protocol/internal';

export interface LoadProgress {
  readonly loadedBytes: number;
  /** Never below `loadedBytes`. It grows along the way if the hub does not announce sizes. */
  readonly totalBytes: number;
}

export interface LoadOptions {
  /** Called as bytes arrive. It is not called for a model that is already on disk. */
  readonly onProgress?: ((progress: LoadProgress) => void) | undefined;
  /** Ends this caller's wait with the signal's reason. The download stops once nobody is waiting for it. */
  readonly signal?: AbortSignal | undefined;
}

export interface LoadTask {
  readonly onProgress: (progress: LoadProgress) => void;
  readonly signal: AbortSignal;
}

interface Attempt<Loaded> {
  readonly result: Promise<Loaded>;
  readonly waiters: Set<LoadTask['onProgress']>;
  readonly controller: AbortController;
}

/** Runs `work` once for all callers. Success is kept; after a failure the next caller starts afresh. */
export function shareLoad<Loaded>(
  work: (task: LoadTask) => Promise<Loaded>,
): (options?: LoadOptions) => Promise<Loaded> {
  let loaded: Loaded | undefined;
  let current: Attempt<Loaded> | undefined;

  const start = (): Attempt<Loaded> => {
    const waiters = new Set<LoadTask['onProgress']>();
    const controller = new AbortController();
    const onProgress = (progress: LoadProgress): void => {
      for (const waiter of waiters) waiter(progress);
    };
    return { result: work({ onProgress, signal: controller.signal }), waiters, controller };
  };

  return async ({ onProgress, signal } = {}) => {
    signal?.throwIfAborted();
    if (loaded !== undefined) return loaded;
    current ??= start();
    const { result, waiters, controller } = current;

    let waiter: LoadTask['onProgress'] = () => {};
    // A callback that throws fails its own caller, and not the others.
    const callbackFailure = new Promise<never>((_, reject) => {
      waiter = (progress) => {
        try {
          onProgress?.(progress);
        } catch (error) {
          reject(error);
        }
      };
    });
    waiters.add(waiter);
    try {
      loaded = await untilAborted(Promise.race([result, callbackFailure]), signal);
      return loaded;
    } finally {
      waiters.delete(waiter);
      if (waiters.size === 0) {
        current = undefined;
        controller.abort();
      }
    }
  };
}
