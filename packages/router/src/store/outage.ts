// How the router lives with a store or a cache that fails.
import { DecisionError, type Json } from '@decisions/protocol';
import { foreignText } from '../foreign-text';

const WARNING_GAP_MS = 10_000;

export type ErrorHandler = (error: DecisionError) => unknown;

/** Tells the user of a fault that did not fail a call. `cause` is shown without anything that echoes `secrets`. */
export type Report = (what: string, cause: unknown, secrets?: readonly (Json | undefined)[]) => void;

export function reporter(onError: ErrorHandler = warner()): Report {
  return (what, cause, secrets) => {
    // A handler that throws or rejects must not fail the call either.
    (async () => onError(storeError(what, cause, secrets)))().catch(() => {});
  };
}

function warner(): ErrorHandler {
  let quietUntil = 0;
  return ({ message }) => {
    if (Date.now() < quietUntil) return;
    quietUntil = Date.now() + WARNING_GAP_MS;
    console.warn(`Decisions: ${message}`);
  };
}

export function storeError(what: string, cause: unknown, secrets?: readonly (Json | undefined)[]): DecisionError {
  if (isMisconfigured(cause)) return cause;
  return new DecisionError('decision_unavailable', `${what}: ${foreignText(cause, secrets)}`);
}

/** A missing driver or a newer schema will not mend itself, so answering would mean never charging. */
export function isMisconfigured(error: unknown): error is DecisionError {
  return error instanceof DecisionError && error.code === 'decision_disabled';
}

/** For operations that cannot do without the store. */
export async function fromStore<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw storeError('The store failed', error);
  }
}
