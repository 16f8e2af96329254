import { matchResponse } from '@decisions/protocol';
import { sha256 } from '@decisions/protocol/internal';
import type { Reply } from '../call/record';
import type { Call } from '../request/call';
import type { Route } from '../routing/route';
import type { Owner } from '../store/port';

export interface CacheEntry extends Reply {
  readonly storedAtMs: number;
  /** When the call that paid for it began. An erasure after that voids it. */
  readonly askedAtMs: number;
  /** The digest of that call's subject, if it had one. Absent from older entries, which anyone's erasure voids. */
  readonly subjects: readonly string[] | undefined;
}

export async function cacheKey({ org, agent }: Owner, { request, routing }: Call, route: Route): Promise<string> {
  const [first, fallback, ...others] = route.targets;
  const targets = [first, fallback, ...others].map(
    (target) => target && [target.provider.id, target.provider.source, target.model, target.region],
  );
  const privacy = [routing.region, Boolean(routing.zeroRetention), route.zeroRetention];
  const input = [request.state, request.images ?? [], request.questions];
  return `decisions:1:${await sha256([org, agent, route.rule, targets, privacy, input])}`;
}

export function encodeEntry({ target, paidBy, ...entry }: CacheEntry): string {
  return JSON.stringify({ ...entry, provider: target.provider.id, decisionId: paidBy?.decisionId });
}

/** A cache is outside the process, so what it returns is checked like any reply. This throws if it does not fit. */
export function decodeEntry(text: unknown, call: Call, route: Route): CacheEntry {
  const {
    storedAtMs,
    askedAtMs = storedAtMs,
    subjects,
    provider,
    response,
    fallback,
    decisionId,
  } = JSON.parse(text as string);
  // Entries from 0.1.0 name no provider.
  const target = provider
    ? route.targets.find((each) => each.provider.id === provider)
    : route.targets[fallback ? 1 : 0];
  if (!target) throw new Error('The entry is for another route.');
  return {
    storedAtMs,
    askedAtMs,
    subjects,
    target,
    fallback,
    paidBy: { decisionId },
    response: matchResponse(call.request, response),
  };
}

export function isFresh(entry: CacheEntry | undefined, { ttlMs }: Call): entry is CacheEntry {
  // Another machine's clock may be a little ahead.
  return entry !== undefined && Math.abs(Date.now() - entry.storedAtMs) < ttlMs;
}
