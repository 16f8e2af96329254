import { createDecisions, type DecisionProvider, jev, openai } from '@decisions/sdk';
import { type Engine, storage } from './engine';

const NAME_BY_ID = { jev: 'Jev', openai: 'OpenAI' } as const;
const PROBE_TIMEOUT_MS = 5000;

/** Absent when the variables switch on neither provider. */
export async function hostedEngine(store: string): Promise<Engine | undefined> {
  const switchedOn = [jev(), openai()].filter((provider) => !provider.whyDisabled?.({}));
  if (switchedOn.length === 0) return undefined;
  const simulated = await Promise.all(switchedOn.map(pointsAtSimulator));
  const [first, second] = switchedOn.map(
    ({ id }, index) => `${simulated[index] ? 'a SIMULATED ' : ''}${NAME_BY_ID[id]}`,
  );
  const description = `Answered by ${first}, with ${second ? `${second} as the` : 'no'} fallback.`;
  const client = createDecisions(storage(store));
  return { client, kind: 'hosted', description, store, close: client.close };
}

/** A paid gateway can be on loopback too. The simulator names itself when it refuses a GET, which costs nothing. */
async function pointsAtSimulator({ source = '' }: DecisionProvider): Promise<boolean> {
  const origin = source.match(/^http:\/\/(127\.0\.0\.1|localhost):\d+/)?.[0];
  if (!origin) return false;
  try {
    const response = await fetch(origin, { redirect: 'error', signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) });
    return (await response.text()).includes('"Simulated: ');
  } catch {
    return false;
  }
}
