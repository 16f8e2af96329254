import type { DecisionDefinition, DecisionProvider } from '@decisions/sdk';
import type { LoadOptions, LocalProvider } from '@decisions/sdk/local';
import { progress } from '../terminal/progress';

export function loadWithProgress(model: LocalProvider, kinds?: LoadOptions['kinds']): Promise<void> {
  const report = progress('Downloading the local model, MB');
  return model.load({
    kinds,
    onProgress: ({ loadedBytes, totalBytes }) => report(Math.round(loadedBytes / 1e6), Math.round(totalBytes / 1e6)),
  });
}

/** Loads the local model, if it is among the providers. The large model is fetched only for questions that will use it. */
export async function loadLocalFor(
  providers: readonly DecisionProvider[],
  { questions, model }: Pick<DecisionDefinition, 'questions' | 'model'>,
): Promise<void> {
  const local = providers.find((provider): provider is LocalProvider => provider.id === 'local' && 'load' in provider);
  if (!local) return;
  const [, embeddingModel] = local.models;
  await loadWithProgress(
    local,
    model === embeddingModel ? ['choice'] : Object.values(questions).map(({ type }) => type),
  );
}
