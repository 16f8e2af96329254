import { startSimulator } from '@decisions/sdk/testing';
import { simulatedEngine } from '../engine';
import { publishTriage, type Triaged, triage } from '../triage';

export interface Conditions {
  readonly jevDown: boolean;
  readonly eu: boolean;
}

/** Each question gets a simulator and a client of its own, so that one outage leaves no breaker open for the next. */
export async function askSimulated({ jevDown, eu }: Conditions): Promise<Triaged> {
  const simulator = await startSimulator();
  const engine = await simulatedEngine(simulator, 'memory');
  try {
    if (jevDown) simulator.jev.fail('outage');
    await publishTriage(engine);
    return await triage(engine, 'Please refund my last invoice.', { region: eu ? 'eu' : undefined });
  } finally {
    await engine.close();
  }
}
