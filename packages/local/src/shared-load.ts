import { onAbort, SharedWork } from '@decisions/protocol/internal';

export interface LoadProgress {
  readonly loadedBytes: number;
  /** Never below `loadedBytes`. It grows along the way if the hub does not announce sizes. */
  readonly totalBytes: number;
}

export interface WaitOptions {
  /** Called as bytes arrive, with one total for all models. It is not called for models that are already on disk. */
  readonly onProgress?: ((progress: LoadProgress) => void) | undefined;
  /** Ends this caller's wait with the signal's reason. The download stops once nobody is waiting for it. */
  readonly signal?: AbortSignal | undefined;
}

export interface LoadTask {
  readonly onProgress: (progress: LoadProgress) => void;
  readonly signal: AbortSignal;
}

/** Runs `work` once for all callers. Success is kept until it closes; after that, or a failure, the next caller starts afresh. */
export function shareLoad<Loaded extends { readonly isClosed: boolean }>(
  work: (task: LoadTask) => Promise<Loaded>,
): (options?: WaitOptions) => Promise<Loaded> {
  const loading = new SharedWork<'model', Loaded>();
  const listeners = new Set<LoadTask['onProgress']>();
  let loaded: Loaded | undefined;

  const tellAll = (progress: LoadProgress): void => {
    for (const listener of listeners) listener(progress);
  };

  return async ({ onProgress, signal: callerSignal } = {}) => {
    callerSignal?.throwIfAborted();
    if (loaded && !loaded.isClosed) return loaded;
    // A callback that throws ends its own caller's wait, and not the others'.
    const leave = new AbortController();
    const listener = (progress: LoadProgress): void => {
      try {
        onProgress?.(progress);
      } catch (error) {
        leave.abort(error);
      }
    };
    const unlisten = callerSignal && onAbort(callerSignal, (reason) => leave.abort(reason));
    listeners.add(listener);
    try {
      loaded = await loading.join('model', ({ signal }) => work({ onProgress: tellAll, signal }), leave);
      return loaded;
    } finally {
      listeners.delete(listener);
      unlisten?.();
    }
  };
}
