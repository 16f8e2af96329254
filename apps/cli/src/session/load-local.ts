import type { DecisionDefinition } from '@decisions/sdk';
import type { LoadOptions, LocalProvider } from '@decisions/sdk/local';
import { progress } from '../terminal/progress';

export function loadWithProgress(model: LocalProvider, kinds?: LoadOptions['kinds']): Promise<void> {
  const report = progress('Downloading the local model, MB');
  return model.load({
    kinds,
    onProgress: ({ loadedBytes, totalBytes }) => report(Math.round(loadedBytes / 1e6), Math.round(totalBytes / 1e6)),
  });
}

/** The kinds of question to load for, so that the large model is fetched only for a decision that will use it. */
export function kindsToLoad(
  { models: [, embeddingModel] }: Pick<LocalProvider, 'models'>,
  { questions, model }: Pick<DecisionDefinition, 'questions' | 'model'>,
): LoadOptions['kinds'] {
  return model === embeddingModel ? ['choice'] : Object.values(questions).map(({ type }) => type);
}
