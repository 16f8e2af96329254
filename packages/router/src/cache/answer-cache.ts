import type { LogRow } from '../log/row';
import { type Call, MAX_TTL_SECONDS } from '../request/call';
import type { Route } from '../routing/route';
import { digestsOf, preciseNow, wasErasedSince } from '../store/erasures';
import { guardAgainstHangs } from '../store/hang-guard';
import type { DecisionCache, Owner } from '../store/port';
import type { Report } from '../telemetry/report';
import { type CacheSlot, createSlot, type Overlap, startOverlap } from './cache-slot';
import { type CacheEntry, cacheKey } from './entry';
import { withAudibleFaults } from './keyv-faults';

const WAIT_MS = 500;

export interface AnswerCache {
  /** The call's place in the cache. It must be closed. */
  open(owner: Owner, call: Call, route: Route): Promise<CacheSlot>;
  /** Overwrites the answers of these calls with nothing. It never rejects: an answer that stays is void, and expires. */
  remove(rows: readonly LogRow[]): Promise<void>;
}

/** `marks` is the store's own cache, which has the marks of erasures even when answers are kept elsewhere. */
export function createAnswerCache(given: DecisionCache, marks: DecisionCache, report: Report): AnswerCache {
  const cache = withAudibleFaults(given, report);
  const overlaps = new Map<string, Overlap>();
  const guarded = guardAgainstHangs(WAIT_MS);
  const guardedMarks = guardAgainstHangs(WAIT_MS);
  return {
    async open(owner, call, route) {
      const { org } = owner;
      const askedAtMs = preciseNow();
      const key = await cacheKey(owner, call, route);
      const subjects = await digestsOf(org, call.subject);
      const overlap = overlaps.get(key) ?? startOverlap();
      overlaps.set(key, overlap);
      overlap.calls++;
      const stored = {
        get: () => guarded(() => cache.get(key)),
        set: (text: string) => guarded(() => cache.set(key, text, call.ttlMs)),
      };
      // The reader's subject counts too, since it may have been given this answer before it was erased.
      const wasErased = (entry: CacheEntry): Promise<boolean> =>
        guardedMarks(() =>
          wasErasedSince(marks, { org, sinceMs: entry.askedAtMs, digests: entry.subjects?.concat(subjects) }),
        );
      const close = (): void => void (--overlap.calls === 0 && overlaps.delete(key));
      const asked = { askedAtMs, subjects };
      return { ...createSlot({ call, route, overlap, stored, asked, wasErased, report }), key, close };
    },

    async remove(rows) {
      const recent = rows.filter(({ at }) => Date.parse(at) > Date.now() - MAX_TTL_SECONDS * 1000);
      try {
        for (const key of new Set(recent.flatMap((row) => row.cacheKey ?? [])))
          await guarded(() => cache.set(key, '', 1));
      } catch (error) {
        report('Erased answers could not be removed from the cache, though it no longer serves them', error);
      }
    },
  };
}
