import { createDecisions, DecisionError } from '@decisions/sdk';
import { type LocalProvider, local } from '@decisions/sdk/local';
import { type Engine, simulatedEngine, storage } from './engine';
import { defaultStore, loadWithProgress } from './from-command';
import { hostedEngine } from './hosted-engine';

export const SIMULATED_STORE = 'sqlite:.decisions/simulated.db';

/** The hosted models if there are keys, else the local one, else the simulator. It says which on standard error. */
export async function chooseEngine(): Promise<Engine> {
  const store = defaultStore();
  const hosted = await hostedEngine(store);
  if (hosted) {
    console.error(hosted.description);
    return hosted;
  }
  console.error('No TYPESAFE_API_KEY or OPENAI_API_KEY, so using the local model.');
  const model = await loadLocal();
  if (!model) {
    console.error('Carrying on against the simulator. Its answers are SIMULATED, by counting words.');
    return simulatedEngine(SIMULATED_STORE);
  }
  const client = createDecisions({ providers: [model], ...storage(store) });
  const engine = { client, store, close: client.close };
  if (model.abilities.questions.includes('score')) {
    console.error(`It runs ${model.models.join(' and ')}, and is well below the hosted models.`);
    return { ...engine, kind: 'local', description: 'Answered by a small local model, well below the hosted ones.' };
  }
  console.error(`Carrying on with only ${model.models[0]}. It misses negation, and does not rate frustration.`);
  const description = 'Answered by a small local model that only matches topics, and does not rate frustration.';
  return { ...engine, kind: 'similarity', description };
}

/** Both local models, or else the small one alone, or else nothing. It says why it had to make do. */
async function loadLocal(): Promise<LocalProvider | undefined> {
  const both = local();
  let failure: string | undefined;
  for (const model of [both, local({ model: both.models[1] })]) {
    try {
      await loadWithProgress(model);
      return model;
    } catch (error) {
      if (!(error instanceof DecisionError)) throw error;
      if (error.message !== failure) console.error(error.message);
      failure = error.message;
    }
  }
  return undefined;
}
