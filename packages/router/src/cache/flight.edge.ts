import type { Flight } from './flight';

/** Nobody joins another's work here: an edge runtime ends a request's I/O with the request. */
export function startFlight<Result>(work: (signal: AbortSignal) => Promise<Result>): Flight<Result> {
  return { isOpen: () => false, join: work };
}
