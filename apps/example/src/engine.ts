import { createDecisions, DecisionError, jev, openai } from '@decisions/sdk';
import { local } from '@decisions/sdk/local';
import { startSimulator } from '@decisions/sdk/testing';
import { progress } from './progress';
import type { Engine } from './triage';

/** The hosted models if there are keys, else the local one, else the simulator. It says which on standard error. */
export async function chooseEngine(): Promise<Engine> {
  if (['TYPESAFE_API_KEY', 'TYPESAFE_BASE_URL', 'OPENAI_API_KEY'].some((name) => process.env[name]?.trim())) {
    console.error('Using Jev, with OpenAI as the fallback.');
    return { kind: 'hosted', client: createDecisions(), close: async () => {} };
  }
  try {
    return await localEngine();
  } catch (error) {
    if (!(error instanceof DecisionError)) throw error;
    console.error(`${error.message}\nCarrying on against the simulator. Its answers are SIMULATED, by counting words.`);
    return simulatedEngine();
  }
}

async function localEngine(): Promise<Engine> {
  const provider = local();
  console.error(`No TYPESAFE_API_KEY or OPENAI_API_KEY, so using the local model, ${provider.models[0]}.`);
  const report = progress('Downloading, MB');
  await provider.load({
    onProgress: ({ loadedBytes, totalBytes }) => report(Math.round(loadedBytes / 1e6), Math.round(totalBytes / 1e6)),
  });
  console.error('It is well below the hosted models, and does not rate frustration.');
  return { kind: 'local', client: createDecisions({ providers: [provider] }), close: async () => {} };
}

async function simulatedEngine(): Promise<Engine> {
  const simulator = await startSimulator();
  const providers = [
    jev({ baseUrl: simulator.jev.baseUrl }),
    openai({ baseUrl: simulator.openai.baseUrl, apiKey: 'simulated' }),
  ];
  return { kind: 'simulated', client: createDecisions({ providers }), close: simulator.close };
}
