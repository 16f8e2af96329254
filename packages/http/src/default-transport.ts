import type { Transport } from './transport';

/** Jev and both of OpenAI's hosts, all saturated, stay under the common limit of 1,024 descriptors. */
const DEFAULT_MAX_CONNECTIONS = 320;

export function defaultTransport(maxConnections: number = DEFAULT_MAX_CONNECTIONS): Transport {
  let loading: Promise<Transport> | undefined;
  let loaded: Transport | undefined;
  // undici is loaded on first use, so that importing a provider costs little.
  const load = async (): Promise<Transport> => {
    loaded = (await import('./pool-transport')).poolTransport(maxConnections);
    return loaded;
  };
  return (request, options) => {
    if (loaded) return loaded(request, options);
    loading ??= load();
    return loading.then((transport) => transport(request, options));
  };
}
