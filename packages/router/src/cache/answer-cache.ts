import type { DecisionResponse } from '@decisions/protocol';
import { SharedWork, untilAborted, waitUnlessAborted } from '@decisions/protocol/internal';
import { type Call, MAX_TTL_MS } from '../model/call';
import type { Report } from '../model/faults';
import type { Owner } from '../model/owner';
import type { Reply } from '../model/record';
import type { Route, ShareRequest } from '../model/route';
import type { LogRow } from '../model/stored/row';
import { anyErasureKey, erasureKeys, isErased, preciseNow } from '../store/erasure-marks';
import { hearErrorEvents } from '../store/error-events';
import { CACHE_WAIT_MS, Monitor } from '../store/health';
import type { DecisionCache, DecisionStore } from '../store/port';
import { type CacheEntry, cacheKeyOf, decodeEntry, encodeEntry, isFresh } from './cache-entry';
import { CAN_SHARE_REQUESTS } from './runtime';

/** One call's use of the cache. Requests are shared, not whole calls, so each keeps its own timeout and fallback. */
export interface CacheSlot {
  readonly key: string;
  /** A fresh answer, if there is one. A cache that fails is a miss. */
  read(): Promise<Reply | undefined>;
  readonly shareRequest: ShareRequest;
  /**
   * The first of the identical calls to bring a reply pays for it and stores it, so one that gave up never pays. A later
   * one gets that first reply back, with `cachedFrom`.
   */
  claim(reply: Reply, decisionId: string): Promise<Reply>;
  close(): void;
}

/** What identical calls have in common for as long as they overlap. */
interface Overlap {
  calls: number;
  /** Serves calls whose read of the cache came just before the write. */
  latest?: CacheEntry | undefined;
  /** By provider id. */
  readonly requests: SharedWork<string, DecisionResponse>;
}

export class AnswerCache {
  readonly #answers: DecisionCache;
  /** It has the marks of erasures, even when answers are kept elsewhere. */
  readonly #store: DecisionStore;
  readonly #report: Report;
  /** By key. */
  readonly #overlaps = new Map<string, Overlap>();

  constructor(cache: DecisionCache, store: DecisionStore, report: Report) {
    const monitor = new Monitor(CACHE_WAIT_MS);
    // Keyv does not reject when its server fails, so its events are the only sign.
    const listening = hearErrorEvents(cache, (error) => report('The cache failed', error));
    this.#answers = {
      get: (key) => monitor.run(() => listening(() => cache.get(key))),
      set: (key, value, ttlMs) => monitor.run(() => listening(() => cache.set(key, value, ttlMs))),
    };
    this.#store = store;
    this.#report = report;
  }

  /** Overwrites the answers of these calls with nothing. It never rejects: an answer that stays is void, and expires. */
  async remove(rows: readonly LogRow[]): Promise<void> {
    const recent = rows.filter(({ at }) => Date.parse(at) > Date.now() - MAX_TTL_MS);
    try {
      for (const key of new Set(recent.flatMap((row) => row.cacheKey ?? []))) await this.#answers.set(key, '', 1);
    } catch (error) {
      this.#report('Erased answers could not be removed from the cache, though it no longer serves them', error);
    }
  }

  /** The call's place in the cache. It must be closed. */
  async open(owner: Owner, call: Call, route: Route): Promise<CacheSlot> {
    const askedAtMs = preciseNow();
    const key = await cacheKeyOf(owner, call, route);
    const ownKeys = erasureKeys(owner.org, call.given.subject);
    const overlap: Overlap = this.#overlaps.get(key) ?? { calls: 0, requests: new SharedWork() };
    this.#overlaps.set(key, overlap);
    overlap.calls++;

    const unreadable = (error: unknown): undefined => void this.#report('The cache could not be read', error);
    const read = async (): Promise<CacheEntry | undefined> => {
      const found = await this.#answers
        .get(key)
        .then((text) => (text ? decodeEntry(text, call, route) : undefined))
        .catch(unreadable);
      const entry = [overlap.latest, found].find((each) => isFresh(each, call));
      if (!entry) return undefined;
      // The reader's subject counts too, since it may have been given this answer before it was erased.
      const keys = [...(entry.erasureKeys ?? [anyErasureKey(owner.org)]), ...ownKeys];
      if ((await isErased(this.#store, { keys, sinceMs: entry.askedAtMs }).catch(unreadable)) === false) return entry;
      if (overlap.latest === entry) overlap.latest = undefined;
      return undefined;
    };

    return {
      key,
      read: () => untilAborted(read(), call.signal),

      shareRequest({ provider }, send, signal) {
        const { latest, requests } = overlap;
        if (isFresh(latest, call) && latest.target.provider === provider) return Promise.resolve(latest.response);
        // Without a limit, a stream of newcomers could keep a hung request alive for ever.
        const joinableMs = CAN_SHARE_REQUESTS ? call.timeoutMs : 0;
        return requests.join(provider.id, (request) => send(request.signal), { signal, joinableMs });
      },

      claim: async (reply, decisionId) => {
        const { latest } = overlap;
        if (latest && (latest.response === reply.response || isFresh(latest, call))) return latest;
        overlap.latest = { ...reply, askedAtMs, erasureKeys: ownKeys, cachedFrom: decisionId, storedAtMs: Date.now() };
        const written = this.#answers
          .set(key, encodeEntry(overlap.latest), call.ttlMs)
          .catch((error) => this.#report('The cache could not be written', error));
        await waitUnlessAborted(written as Promise<void>, call.signal);
        return reply;
      },

      close: () => void (--overlap.calls === 0 && this.#overlaps.delete(key)),
    };
  }
}
