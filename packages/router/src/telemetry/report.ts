import type { DecisionError, Json } from '@decisions/protocol';
import { storeError } from '../store/outage';

const WARNING_GAP_MS = 10_000;

export type ErrorHandler = (error: DecisionError) => unknown;

/** Tells the user of a fault that did not fail a call. `cause` is shown without anything that echoes `secrets`. */
export type Report = (what: string, cause: unknown, secrets?: readonly (Json | undefined)[]) => void;

export function createReport(onError: ErrorHandler = warnSparingly()): Report {
  return (what, cause, secrets) => {
    // A handler that throws or rejects must not fail the call either.
    (async () => onError(storeError(what, cause, secrets)))().catch(() => {});
  };
}

function warnSparingly(): ErrorHandler {
  let quietUntilMs = 0;
  return ({ message }) => {
    if (performance.now() < quietUntilMs) return;
    quietUntilMs = performance.now() + WARNING_GAP_MS;
    console.warn(`Decisions: ${message}`);
  };
}
