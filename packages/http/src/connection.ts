/// <reference path="./undici-client.d.ts" />
import type { buildConnector, Dispatcher } from 'undici';
// Importing all of undici is slow, and would install its dispatcher behind the host application's `fetch`.
import Client from 'undici/lib/dispatcher/client.js';

const OPTIONS = {
  // Sparse traffic would otherwise pay for a TLS handshake on every call: undici's default is 4 s.
  keepAliveTimeout: 90_000,
  // The caller's deadline covers both.
  headersTimeout: 0,
  bodyTimeout: 0,
} as const;

/** At most one socket, direct or through the proxy that the environment names. */
export interface Connection {
  readonly dispatcher: Dispatcher;
  /** Also ends a socket that is still connecting, which would keep the process alive. */
  destroy(): void;
}

export async function openConnection(origin: string): Promise<Connection> {
  const controller = new AbortController();
  const socketOptions = { signal: controller.signal };
  const dispatcher = hasProxy()
    ? await proxyAgent(socketOptions)
    : new Client(origin, { ...OPTIONS, connect: socketOptions });
  return {
    dispatcher,
    destroy: () => {
      dispatcher.destroy(() => {});
      controller.abort();
    },
  };
}

function hasProxy(): boolean {
  const { https_proxy, HTTPS_PROXY, http_proxy, HTTP_PROXY } = process.env;
  return Boolean(https_proxy || HTTPS_PROXY || http_proxy || HTTP_PROXY);
}

async function proxyAgent(socketOptions: { signal: AbortSignal }): Promise<Dispatcher> {
  // Touching a fetch class makes Node install its own dispatcher first, which undici then leaves alone.
  void Response;
  const { EnvHttpProxyAgent } = await import('undici');
  const proxyTls = socketOptions as buildConnector.BuildOptions;
  return new EnvHttpProxyAgent({ ...OPTIONS, connections: 1, connect: socketOptions, proxyTls });
}
