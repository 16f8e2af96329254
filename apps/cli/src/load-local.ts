import type { LocalProvider } from '@decisions/sdk/local';
import { progress } from './progress';

export function loadWithProgress(model: LocalProvider): Promise<void> {
  const report = progress('Downloading the local model, MB');
  return model.load({
    onProgress: ({ loadedBytes, totalBytes }) => report(Math.round(loadedBytes / 1e6), Math.round(totalBytes / 1e6)),
  });
}
