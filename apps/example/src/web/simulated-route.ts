import { simulatedEngine } from '../engine';
import { publishTriage, type Triaged, triage } from '../triage';

/** Each question gets a simulator and a client of its own, so that one outage leaves no breaker open for the next. */
export async function askSimulated(isJevDown: boolean, region: 'eu' | undefined): Promise<Triaged> {
  const engine = await simulatedEngine('memory');
  try {
    if (isJevDown) engine.simulator.jev.fail('outage');
    await publishTriage(engine);
    return await triage(engine, 'Please refund my last invoice.', { region });
  } finally {
    await engine.close();
  }
}
