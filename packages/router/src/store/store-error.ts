// What a store throws, as the router's own errors.

import { DecisionError, type Json } from '@decisions/protocol';
import { foreignText } from '../model/faults';

/** The store will not recover by itself, as with a missing driver or a newer schema. Answering would mean never charging. */
export class StoreDisabled extends DecisionError {
  constructor(message: string) {
    super('decision_disabled', message);
  }
}

/** By the store's contract, `decision_disabled` means that it can never be used, and anything else is an outage. */
export function isDisabled(cause: unknown): cause is DecisionError {
  return cause instanceof DecisionError && cause.code === 'decision_disabled';
}

export function storeError(what: string, cause: unknown, secrets?: readonly (Json | undefined)[]): DecisionError {
  if (isDisabled(cause)) return new StoreDisabled(cause.message);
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

export function accountLocked(org: string): string {
  return `another transaction has locked the account of ${JSON.stringify(org)}. End that transaction.`;
}
