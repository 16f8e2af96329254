import type { LazyModel } from './lazy-model';
import type { LoadProgress, WaitOptions } from './shared-load';

/** Loads models side by side, and reports them as one download. One that fails does not stop the others. */
export async function loadTogether(models: readonly LazyModel[], { onProgress, signal }: WaitOptions): Promise<void> {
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
