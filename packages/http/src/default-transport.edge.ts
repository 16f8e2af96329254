import { DecisionError } from '@decisions/protocol';
import { fetchTransport } from './fetch-transport';
import type { Transport } from './transport';

export function defaultTransport(maxConnections?: number): Transport {
  if (maxConnections === undefined) return fetchTransport((url, init) => fetch(url, init));
  throw new DecisionError(
    'decision_invalid',
    "maxConnections cannot be set here: this runtime's fetch manages connections.",
  );
}
