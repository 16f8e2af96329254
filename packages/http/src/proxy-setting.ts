import { BlockList, isIP } from 'node:net';
import { DecisionError } from '@decisions/protocol';
import { setting } from './setting';

const HTTP_VARIABLES = ['http_proxy', 'HTTP_PROXY'];
const HTTPS_VARIABLES = ['https_proxy', 'HTTPS_PROXY', ...HTTP_VARIABLES];
const SCHEMES: ReadonlySet<string> = new Set(['http:', 'https:', 'socks5:', 'socks:']);

export interface ProxySetting {
  /** The variable that named it. Errors give this, since the value may hold a password. */
  readonly variable: string;
  readonly url: URL;
  /** `user:password`, decoded. Absent if the value has neither. */
  readonly credentials: string | undefined;
}

/**
 * The proxy that the environment names for a target, or none to go direct. A blank variable counts as unset. An
 * unusable one is `decision_disabled`, which no breaker counts: going direct would bypass what was asked for.
 */
export function proxyFor(target: URL): ProxySetting | undefined {
  for (const variable of target.protocol === 'https:' ? HTTPS_VARIABLES : HTTP_VARIABLES) {
    const value = setting(undefined, variable);
    if (value) return isExempt(target) ? undefined : parseProxy(variable, value);
  }
  return undefined;
}

export function hasProxyVariable(): boolean {
  return HTTPS_VARIABLES.some((variable) => setting(undefined, variable));
}

function parseProxy(variable: string, value: string): ProxySetting {
  const unusable = (problem: string): DecisionError =>
    new DecisionError(
      'decision_disabled',
      `The proxy in ${variable} cannot be used: ${problem}. Correct it, or list the host in NO_PROXY.`,
      { reason: 'disabled' },
    );
  const url = URL.parse(value.includes('://') ? value : `http://${value}`);
  if (url && !SCHEMES.has(url.protocol)) throw unusable('its scheme must be http, https or socks5');
  // A `/`, `?` or `#` in a password ends the host early, and what is left can still parse.
  if (!url?.hostname || (url.pathname + url.search + url.hash).includes('@')) {
    throw unusable('it must read http://user:password@host:port, with any user and password percent-encoded');
  }
  try {
    const credentials = url.username || url.password ? `${url.username}:${url.password}` : undefined;
    return { variable, url, credentials: credentials && decodeURIComponent(credentials) };
  } catch {
    throw unusable('a % in its user or password must be written %25');
  }
}

function isExempt({ hostname, port, protocol }: URL): boolean {
  const entries = setting(undefined, 'no_proxy') ?? setting(undefined, 'NO_PROXY') ?? '';
  const host = bareHost(hostname);
  const targetPort = port || (protocol === 'https:' ? '443' : '80');
  return (entries.toLowerCase().match(/[^,\s]+/g) ?? []).some((entry) => {
    // The last group of a bare IPv6 address is not a port.
    const [, pattern = entry, entryPort = targetPort] = (!isIP(entry) && entry.match(/^(.+):(\d+)$/)) || [];
    return entryPort === targetPort && covers(bareHost(pattern), host);
  });
}

/** Without the brackets of an IPv6 address, a leading `.` or `*.`, or a final dot. */
function bareHost(host: string): string {
  return host.replace(/^\*?\.|\.$|[[\]]/g, '');
}

/** A name covers its subdomains, and an address may be a range such as `10.0.0.0/8`. */
function covers(pattern: string, host: string): boolean {
  if (pattern === '*' || host === pattern || host.endsWith(`.${pattern}`)) return true;
  const version = isIP(host);
  const [family, allBits] = version === 4 ? (['ipv4', 32] as const) : (['ipv6', 128] as const);
  const [, address = pattern, bits = allBits] = pattern.match(/^(.+)\/(\d+)$/) ?? [];
  if (version === 0 || isIP(address) !== version || Number(bits) > allBits) return false;
  const range = new BlockList();
  range.addSubnet(address, Number(bits), family);
  return range.check(host, family);
}
