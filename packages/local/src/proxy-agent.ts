/// <reference path="./undici-proxy.d.ts" />
import type { Dispatcher } from 'undici';
// Importing all of undici is slow, and would install its dispatcher behind the host application's `fetch`.
import connect from 'undici/lib/api/api-connect.js';
import EnvHttpProxyAgent from 'undici/lib/dispatcher/env-http-proxy-agent.js';
import Pool from 'undici/lib/dispatcher/pool.js';
import type { Proxies } from './hub-settings';

/** Sends each request through its proxy, unless `NO_PROXY` lists the host. Node's `fetch` reads neither variable. */
export function proxyAgent(proxies: Proxies): Dispatcher {
  return new EnvHttpProxyAgent({
    ...proxies,
    // Tunnels are opened with `connect`, which only undici's main module adds to its dispatchers.
    clientFactory: (origin, options) => Object.assign(new Pool(origin, options), { connect }),
  });
}
