// How the router lives with a store or a cache that fails or hangs.
import { DecisionError, type Json } from '@decisions/protocol';
import { foreignText } from '../foreign-text';

const REST_MS = 5000;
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

class NoReply extends Error {}

export function within<Result>(limitMs: number, work: Promise<Result>): Promise<Result> {
  let timer: ReturnType<typeof setTimeout>;
  return new Promise<Result>((resolve, reject) => {
    timer = setTimeout(() => reject(new NoReply(`no reply within ${limitMs} ms.`)), limitMs);
    work.then(resolve, reject);
  }).finally(() => clearTimeout(timer));
}

/** Runs work with a time limit, and after a hang fails at once for a while, so that not every call waits it out. */
export function impatient(limitMs: number): <Result>(work: () => Promise<Result>) => Promise<Result> {
  let restUntil = 0;
  return async (work) => {
    if (restUntil > 0 && Date.now() < restUntil) throw new Error('it has stopped replying.');
    const pending = Promise.resolve(work());
    try {
      return await within(limitMs, pending);
    } catch (error) {
      if (!(error instanceof NoReply)) throw error;
      restUntil = Date.now() + REST_MS;
      // A late reply shows that it was only slow.
      pending.then(
        () => {
          restUntil = 0;
        },
        () => {},
      );
      throw error;
    }
  };
}
