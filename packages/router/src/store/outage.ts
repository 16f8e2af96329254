// What a store throws, as the router's own errors.
import { DecisionError, type Json } from '@decisions/protocol';
import { foreignText } from '../telemetry/foreign-text';

/** The store will not mend itself, as with a missing driver or a newer schema. Answering would mean never charging. */
export class StoreOff extends DecisionError {
  constructor(message: string) {
    super('decision_disabled', message);
  }
}

/** By the store's contract, `decision_disabled` means that it can never be used, and anything else is an outage. */
export function storeError(what: string, cause: unknown, secrets?: readonly (Json | undefined)[]): DecisionError {
  if (cause instanceof DecisionError && cause.code === 'decision_disabled') return new StoreOff(cause.message);
  return new DecisionError('decision_unavailable', `${what}: ${foreignText(cause, secrets)}`);
}

/** For operations that cannot do without the store. */
export async function fromStore<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw storeError('The store failed', error);
  }
}

/** For a feature that needs one of the store's optional methods. */
export function lacks(method: string, feature: string): DecisionError {
  return new DecisionError(
    'decision_disabled',
    `${feature} needs the store's ${method} method, which this store lacks.`,
  );
}
