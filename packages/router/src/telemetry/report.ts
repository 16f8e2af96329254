import type { DecisionError } from '@decisions/protocol';
import { addContext } from '@decisions/protocol/internal';
import type { Report } from '../model/faults';
import { isDisabled, storeError } from '../store/store-error';

const WARNING_GAP_MS = 10_000;

export type ErrorHandler = (error: DecisionError) => unknown;

export function createReport(onError: ErrorHandler = warnSparingly()): Report {
  return (what, cause, secrets) => {
    // A handler that throws or rejects must not fail the call either.
    (async () =>
      onError(
        isDisabled(cause)
          ? addContext(cause, { message: `${what}. ${cause.message}` })
          : storeError(what, cause, secrets),
      ))().catch(() => {});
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
