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

export interface Loadable {
  bytesToFetch(): number;
  /** One load serves all callers. After a failure, or once the model has closed, the next caller starts afresh. */
  load(options?: WaitOptions): Promise<unknown>;
}

/** Loads models side by side, and reports them as one download. One that fails does not stop the others. */
export async function loadTogether(models: readonly Loadable[], { onProgress, signal }: WaitOptions): Promise<void> {
  const parts: LoadProgress[] = models.map((model) => ({ loadedBytes: 0, totalBytes: model.bytesToFetch() }));
  const sum = (key: keyof LoadProgress): number => parts.reduce((total, part) => total + part[key], 0);
  const outcomes = await Promise.allSettled(
    models.map((model, index) =>
      model.load({
        signal,
        onProgress(progress) {
          parts[index] = progress;
          onProgress?.({ loadedBytes: sum('loadedBytes'), totalBytes: sum('totalBytes') });
        },
      }),
    ),
  );
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
}
