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
import { local } from '@decisions/sdk/local';
import { type Simulator, startSimulator } from '@decisions/sdk/testing';

export interface Engine {
  readonly client: DecisionClient;
  readonly kind: 'hosted' | 'local' | 'simulated';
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
  const model = local();
  console.error(`No TYPESAFE_API_KEY or OPENAI_API_KEY, so using the local model, ${model.models[0]}.`);
  try {
    await loadWithProgress(model);
  } catch (error) {
    if (!(error instanceof DecisionError)) throw error;
    console.error(`${error.message}\nCarrying on against the simulator. Its answers are SIMULATED, by counting words.`);
    return simulatedEngine(await startSimulator());
  }
  console.error('It is well below the hosted models, and does not rate frustration.');
  const client = createDecisions({ providers: [model], ...storage });
  return { kind: 'local', client, close: client.close };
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
