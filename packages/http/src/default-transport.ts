import type { Transport } from './transport';

/** Jev and both of OpenAI's hosts, all saturated, stay under the common limit of 1,024 descriptors. */
const DEFAULT_MAX_CONNECTIONS = 320;

export function defaultTransport(maxConnections: number = DEFAULT_MAX_CONNECTIONS): Transport {
  // undici is loaded on first use, so that importing a provider costs little.
  let transport: Transport = async (request, options) => {
    transport = (await import('./pool-transport')).poolTransport(maxConnections);
    return transport(request, options);
  };
  return (request, options) => transport(request, options);
}
