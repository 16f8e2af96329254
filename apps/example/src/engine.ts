import { createDecisions, type DecisionClient, type DecisionStore, jev, memoryStore, openai } from '@decisions/sdk';
import { type Simulator, startSimulator } from '@decisions/sdk/testing';

export interface Engine {
  readonly client: DecisionClient;
  /** `similarity` is the small local model without the large one. */
  readonly kind: 'hosted' | 'local' | 'similarity' | 'simulated';
  /** Who answers, as a sentence. */
  readonly description: string;
  /** The address of the client's store. It may hold a password. */
  readonly store: string;
  close(): Promise<void>;
}

/** Credits and the log last, where the decisions command finds them. The cache does not, so each run really asks. */
export function storage(store: string): { readonly store: string; readonly cache: DecisionStore['cache'] } {
  return { store, cache: memoryStore().cache };
}

/** Give it a store of its own, so that simulated answers and charges never mix with real ones. */
export async function simulatedEngine(store: string): Promise<Engine & { readonly simulator: Simulator }> {
  const simulator = await startSimulator();
  const { baseUrl } = simulator.openai;
  const providers = [
    jev({ baseUrl: simulator.jev.baseUrl, apiKey: 'simulated' }),
    openai({ baseUrl, euBaseUrl: baseUrl, apiKey: 'simulated', euApiKey: 'simulated' }),
  ];
  const free = { costUsd: () => 0 };
  const client = createDecisions({ providers, prices: { jev: free, openai: free }, ...storage(store) });
  const close = (): Promise<void> => client.close().finally(simulator.close);
  try {
    await client.credits.add(100, { key: 'simulated' });
  } catch (error) {
    await close();
    throw error;
  }
  const description = 'All answers are SIMULATED, by counting words.';
  return { client, kind: 'simulated', description, store, close, simulator };
}
