import { DecisionError } from '@decisions/protocol';
import { defaultTransport } from './default-transport';
import { type Fetch, fetchTransport } from './fetch-transport';
import type { Transport } from './transport';

export interface TransportOptions {
  /** Used in place of the pooled connections. */
  readonly fetch?: Fetch | undefined;
  /**
   * The most connections to one origin: a whole number from 1. Default 320. Further requests wait their turn, within
   * their timeout. Providers with the same origin and bound share those connections. Not allowed with `fetch`, or on
   * an edge runtime.
   */
  readonly maxConnections?: number | undefined;
}

export function chooseTransport(provider: string, { fetch, maxConnections }: TransportOptions): Transport {
  if (maxConnections === undefined) return fetch ? fetchTransport(fetch) : defaultTransport();
  const invalid = (problem: string): DecisionError =>
    new DecisionError('decision_invalid', `maxConnections ${problem}.`, { provider });
  if (!Number.isInteger(maxConnections) || maxConnections < 1) throw invalid('must be a whole number, at least 1');
  if (fetch) throw invalid('cannot be set together with fetch, which manages its own connections');
  return defaultTransport(maxConnections);
}
