/// <reference path="./undici-client.d.ts" />
import { Buffer } from 'node:buffer';
import type { buildConnector, Dispatcher } from 'undici';
import connect from 'undici/lib/api/api-connect.js';
import Client from 'undici/lib/dispatcher/client.js';
import ProxyAgent from 'undici/lib/dispatcher/proxy-agent.js';
import type { ProxySetting } from './proxy-setting';

/** One tunnel through the proxy. `factory` makes the client that speaks to the host inside it. */
export function proxyAgent(
  { variable, url, credentials }: ProxySetting,
  options: Omit<ProxyAgent.Options, 'uri'>,
  factory: (origin: string | URL, options: Client.Options) => Client,
): Dispatcher {
  return new ProxyAgent({
    ...options,
    uri: url.href,
    connections: 1,
    // undici would send nothing for a user without a password.
    ...(credentials && { token: `Basic ${Buffer.from(credentials).toString('base64')}` }),
    // Only undici's main module gives clients the method that asks for a tunnel.
    clientFactory: (origin, clientOptions) => Object.assign(new Client(origin, clientOptions), { connect }),
    factory: (origin, clientOptions: Client.Options) =>
      factory(origin, {
        ...clientOptions,
        connect: namingProxy(variable, clientOptions.connect as buildConnector.connector),
      }),
  });
}

/** A proxy that is down, or that refuses the tunnel, would otherwise read as the host's own failure. */
function namingProxy(variable: string, openTunnel: buildConnector.connector): buildConnector.connector {
  return (target, callback) =>
    openTunnel(target, (...outcome) => {
      const error: NodeJS.ErrnoException | null = outcome[0];
      if (error) callback(new Error(`through the proxy in ${variable}: ${error.message || error.code}`), null);
      else callback(...outcome);
    });
}
