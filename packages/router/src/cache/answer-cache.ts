import type { DecisionResponse } from '@decisions/protocol';
import { untilAborted } from '@decisions/protocol/internal';
import type { Call } from '../call';
import type { Answered } from '../fall-back';
import type { Route, Target } from '../route';
import type { Report } from '../store/outage';
import { impatient } from '../store/patience';
import type { DecisionCache, Owner } from '../store/port';
import { type CacheEntry, cacheKey, decodeEntry, encodeEntry, isFresh } from './entry';
import { type Flight, startFlight } from './flight';

const WAIT_MS = 500;

type Send = (signal: AbortSignal) => Promise<DecisionResponse>;

/** Joins an identical attempt that is in flight, or else starts one with `send`. */
export type Share = (target: Target, signal: AbortSignal, send: Send) => Promise<DecisionResponse>;

export interface Outcome {
  readonly answered: Answered;
  /** Another call paid for it. */
  readonly cached: boolean;
}

export type AnswerCache = (
  owner: Owner,
  call: Call,
  route: Route,
  ask: (share?: Share) => Promise<Answered>,
) => Promise<Outcome>;

/** What identical calls have in common for as long as they overlap. */
interface Slot {
  holders: number;
  /** Serves calls whose read of the cache came just before the write. */
  latest?: CacheEntry;
  readonly flights: Map<string, Flight<DecisionResponse>>;
  readonly paidFor: WeakSet<DecisionResponse>;
}

export function createAnswerCache(cache: DecisionCache, report: Report): AnswerCache {
  const slots = new Map<string, Slot>();
  const use = impatient(WAIT_MS);

  const read = async (key: string, call: Call, route: Route): Promise<CacheEntry | undefined> => {
    try {
      const text = await use(() => cache.get(key));
      return text === undefined || text === null ? undefined : decodeEntry(text, call, route);
    } catch (error) {
      report('The cache could not be read', error);
      return undefined;
    }
  };

  return async (owner, call, route, ask) => {
    if (call.ttlMs === 0) return { answered: await ask(), cached: false };
    const key = await cacheKey(owner, call, route);
    const slot: Slot = slots.get(key) ?? { holders: 0, flights: new Map(), paidFor: new WeakSet() };
    slots.set(key, slot);
    slot.holders++;
    try {
      const stored = await untilAborted(read(key, call, route), call.signal);
      const hit = [slot.latest, stored].find((entry) => isFresh(entry, call));
      if (hit) return { answered: hit, cached: true };

      const answered = await ask(shareWithin(slot, call));
      // The first to receive an answer pays for it, so one who gave up waiting never does.
      if (slot.paidFor.has(answered.response)) return { answered, cached: true };
      slot.paidFor.add(answered.response);
      slot.flights.delete(answered.target.provider.id);
      const entry = { ...answered, storedAtMs: Date.now() };
      slot.latest = entry;
      await use(() => cache.set(key, encodeEntry(entry), call.ttlMs)).catch((error: unknown) => {
        report('The cache could not be written', error);
      });
      return { answered, cached: false };
    } finally {
      if (--slot.holders === 0) slots.delete(key);
    }
  };
}

/** Attempts are shared, not whole calls, so that each caller keeps its own timeout, signal and fallback. */
function shareWithin(slot: Slot, call: Call): Share {
  return async ({ provider }, signal, send) => {
    const { latest, flights } = slot;
    if (isFresh(latest, call) && latest.target.provider === provider) return latest.response;
    const current = flights.get(provider.id);
    const flight = current?.isOpen() ? current : startFlight(send, call.timeoutMs);
    flights.set(provider.id, flight);
    return flight.join(signal);
  };
}
