import type { Transport } from './transport';

let pool: Transport | undefined;

// undici is loaded on first use, so that importing a provider costs little.
export const defaultTransport: Transport = async (request, signal) => {
  pool ??= (await import('./pool')).send;
  return pool(request, signal);
};
