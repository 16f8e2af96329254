import type { Call } from '../request/call';
import type { Route } from '../routing/route';
import { guardAgainstHangs } from '../store/hang-guard';
import type { DecisionCache, Owner } from '../store/port';
import type { Report } from '../telemetry/report';
import { type CacheSlot, createSlot, type Overlap, startOverlap } from './cache-slot';
import { cacheKey } from './entry';
import { withAudibleFaults } from './keyv-faults';

const WAIT_MS = 500;

export interface AnswerCache {
  /** The call's place in the cache. It must be closed. */
  open(owner: Owner, call: Call, route: Route): Promise<CacheSlot>;
}

export function createAnswerCache(given: DecisionCache, report: Report): AnswerCache {
  const cache = withAudibleFaults(given, report);
  const overlaps = new Map<string, Overlap>();
  const guarded = guardAgainstHangs(WAIT_MS);
  return {
    async open(owner, call, route) {
      const key = await cacheKey(owner, call, route);
      const overlap = overlaps.get(key) ?? startOverlap();
      overlaps.set(key, overlap);
      overlap.calls++;
      const stored = {
        get: () => guarded(() => cache.get(key)),
        set: (text: string) => guarded(() => cache.set(key, text, call.ttlMs)),
      };
      const close = (): void => void (--overlap.calls === 0 && overlaps.delete(key));
      return { ...createSlot({ call, route, overlap, stored, report }), close };
    },
  };
}
