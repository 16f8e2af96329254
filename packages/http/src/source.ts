import type { RequestHeaders } from './headers';
import { publicPart } from './setting';

/** Names that say who calls, not who answers. Leaving them out lets a key be rotated without losing saved answers. */
const CREDENTIAL =
  /(^|[-_])(api[-_]?key|(subscription|functions|access)-key|cookie|auth(orization)?|token|secret|password|sig(nature)?)$|^key$/i;

/** A provider's `source`: the public part of its URL, and a digest of any query and headers that may pick a model. */
export function sourceOf(url: string, headers: RequestHeaders = {}): string {
  const query = URL.canParse(url) ? [...new URL(url).searchParams] : [];
  const selectors = [query, Object.entries(headers)].map((pairs) =>
    pairs
      .filter(([name, value]) => value !== undefined && !CREDENTIAL.test(name))
      .sort(([a], [b]) => Number(a > b) - Number(a < b)),
  );
  return publicPart(url) + (selectors.flat().length > 0 ? `#${shortDigest(selectors)}` : '');
}

/** 64-bit FNV-1a of a value's JSON. Providers are made synchronously, and an edge runtime's SHA-256 is not. */
export function shortDigest(value: unknown): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(JSON.stringify(value))) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return hash.toString(16).padStart(16, '0');
}
