import { defaultStore, loadWithProgress } from '@decisions/cli/internal';
import {
  createDecisions,
  type DecisionClient,
  DecisionError,
  type DecisionResult,
  jev,
  memoryStore,
  openai,
} from '@decisions/sdk';
import { type LocalProvider, local } from '@decisions/sdk/local';
import { type Simulator, startSimulator } from '@decisions/sdk/testing';

export interface Engine {
  readonly client: DecisionClient;
  /** `similarity` is the small local model without the large one. */
  readonly kind: 'hosted' | 'local' | 'similarity' | 'simulated';
  close(): Promise<void>;
}

/** The hosted models if there are keys, else the local one, else the simulator. It says which on standard error. */
export async function chooseEngine(): Promise<Engine> {
  // Credits and the log last, where the decisions command finds them. The cache does not, so each run really asks.
  const storage = { store: defaultStore(), cache: memoryStore().cache };
  if (hasHostedProvider()) {
    console.error('Using Jev, with OpenAI as the fallback.');
    const client = createDecisions(storage);
    return { kind: 'hosted', client, close: client.close };
  }
  console.error('No TYPESAFE_API_KEY or OPENAI_API_KEY, so using the local model.');
  const model = await loadLocal();
  if (!model) {
    console.error('Carrying on against the simulator. Its answers are SIMULATED, by counting words.');
    return simulatedEngine(await startSimulator());
  }
  const canRate = model.abilities.questions.includes('score');
  console.error(
    canRate
      ? `It runs ${model.models.join(' and ')}, and is well below the hosted models.`
      : `Carrying on with only ${model.models[0]}. It misses negation, and does not rate frustration.`,
  );
  const client = createDecisions({ providers: [model], ...storage });
  return { kind: canRate ? 'local' : 'similarity', client, close: client.close };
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

function hasHostedProvider(): boolean {
  return [jev(), openai()].some((provider) => !provider.whyDisabled?.({}));
}

/** It has a store of its own, so that simulated answers and charges never mix with real ones. */
export async function simulatedEngine(simulator: Simulator): Promise<Engine> {
  const { baseUrl } = simulator.openai;
  const providers = [
    jev({ baseUrl: simulator.jev.baseUrl, apiKey: 'simulated' }),
    openai({ baseUrl, euBaseUrl: baseUrl, apiKey: 'simulated', euApiKey: 'simulated' }),
  ];
  const client = createDecisions({ providers, store: 'memory' });
  await client.credits.add(100);
  return { kind: 'simulated', client, close: () => client.close().finally(simulator.close) };
}

/** Also true when the variables point at `decisions simulate`. */
export function isSimulated(result: Pick<DecisionResult, 'model'> | undefined): boolean {
  return result?.model?.endsWith('-simulated') ?? false;
}
