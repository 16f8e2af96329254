// For Node only, so it is not in the main entry.
import type { Dispatcher } from 'undici';
import { hasProxyVariable } from './proxy-setting';

export { proxyFor } from './proxy-setting';

/** For Node's `fetch`, which reads no proxy variable. Absent when none is set. Destroy it after use. */
export async function proxyDispatcher(): Promise<Dispatcher | undefined> {
  return hasProxyVariable() ? (await import('./proxy-agent')).agentByOrigin() : undefined;
}
