import { DecisionError } from '@decisions/protocol';
import { isSwitchedOff, type Run, runTrial, type Trial } from '../evaluation/trial';

/** Asks the provider and each fallback. `passedOver` tells a person of those that nothing can be calibrated for. */
export async function measureEach(trial: Trial): Promise<{ runs: Run[]; passedOver: string[] }> {
  const runs: Run[] = [];
  const errors = new Map<string, DecisionError>();
  for (const pin of trial.pins) {
    const { provider } = pin;
    try {
      const run = await runTrial(trial, pin);
      const unnamed = `${provider} does not say which model answers, so no threshold could be bound to one.`;
      if (run.models.length > 0) runs.push(run);
      else errors.set(provider, new DecisionError('decision_rejected', unnamed, { provider }));
    } catch (error) {
      // A fallback that cannot be measured is no reason to throw away what has been paid for.
      const isDispensable = runs.length > 0 && error instanceof DecisionError && !trial.options.signal?.aborted;
      if (!isDispensable && !isSwitchedOff(error)) throw error;
      errors.set(provider, error);
    }
  }
  if (runs.length === 0) throw [...errors.values()].find((error) => !isSwitchedOff(error)) ?? [...errors.values()][0];
  return { runs, passedOver: [...errors].map(([id, { message }]) => `Passing over ${id}. ${message}`) };
}
