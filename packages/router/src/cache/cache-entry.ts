import { matchResponse } from '@decisions/protocol';
import { sha256 } from '@decisions/protocol/internal';
import type { Call } from '../model/call';
import type { Owner } from '../model/owner';
import type { Reply } from '../model/record';
import type { Route } from '../model/route';
import type { CachedAnswer } from '../model/stored/cached-answer';

/** A cached answer that has been checked against a call and its route. */
export interface CacheEntry extends Reply, Pick<CachedAnswer, 'storedAtMs' | 'erasureKeys'> {
  readonly cachedFrom: string;
  readonly askedAtMs: number;
}

export async function cacheKeyOf({ org, agent }: Owner, { request, routing }: Call, route: Route): Promise<string> {
  const [first, fallback, ...others] = route.targets;
  const targets = [first, fallback, ...others].map(
    (target) => target && [target.provider.id, target.source, target.model, target.region],
  );
  const privacy = [routing.region, Boolean(routing.zeroRetention), route.zeroRetention];
  const input = [request.state, request.images ?? [], request.questions];
  return `decisions:1:${await sha256([org, agent, route.rule, targets, privacy, input])}`;
}

export function encodeEntry(entry: CacheEntry): string {
  const { storedAtMs, askedAtMs, erasureKeys, target, response, fallback, cachedFrom: decisionId } = entry;
  const provider = target.provider.id;
  const stored: CachedAnswer = { storedAtMs, askedAtMs, erasureKeys, provider, response, fallback, decisionId };
  return JSON.stringify(stored);
}

/** An entry for a provider that is not on the route is a miss. This throws if the response does not fit the call. */
export function decodeEntry(text: unknown, call: Call, route: Route): CacheEntry | undefined {
  const stored: CachedAnswer = JSON.parse(text as string);
  const { storedAtMs, askedAtMs = storedAtMs, erasureKeys, fallback, decisionId: cachedFrom } = stored;
  const target = route.targets.find(({ provider }) => provider.id === stored.provider);
  const response = matchResponse(call.request, stored.response);
  if (!target || !cachedFrom) return undefined;
  return { storedAtMs, askedAtMs, erasureKeys, target, fallback, cachedFrom, response };
}

export function isFresh(entry: CacheEntry | undefined, { ttlMs }: Call): entry is CacheEntry {
  // Another machine's clock may be a little ahead.
  return entry !== undefined && Math.abs(Date.now() - entry.storedAtMs) < ttlMs;
}
