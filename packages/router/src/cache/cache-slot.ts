import type { DecisionResponse } from '@decisions/protocol';
import { SharedWork, untilAborted, waitUnlessAborted } from '@decisions/protocol/internal';
import type { Reply } from '../call/record';
import type { Call } from '../request/call';
import type { Route, Target } from '../routing/route';
import type { Report } from '../telemetry/report';
import { type CacheEntry, decodeEntry, encodeEntry, isFresh } from './entry';
import { CAN_SHARE_REQUESTS } from './runtime';

/** One call's use of the cache. Requests are shared, not whole calls, so each keeps its own timeout and fallback. */
export interface CacheSlot {
  readonly key: string;
  /** A fresh answer, if there is one. A cache that fails is a miss. */
  read(): Promise<Reply | undefined>;
  /** Joins an identical request that is in flight, or else starts one with `send`. */
  shareRequest(
    target: Target,
    send: (signal: AbortSignal) => Promise<DecisionResponse>,
    signal: AbortSignal,
  ): Promise<DecisionResponse>;
  /**
   * The first of the identical calls to bring a reply pays for it and stores it, so one that gave up never pays. A later
   * one gets that first reply back, with `paidBy`.
   */
  claim(reply: Reply, decisionId: string): Promise<Reply>;
  close(): void;
}

/** What identical calls have in common for as long as they overlap. */
export interface Overlap {
  calls: number;
  /** Serves calls whose read of the cache came just before the write. */
  latest?: CacheEntry | undefined;
  /** By provider id. */
  readonly requests: SharedWork<string, DecisionResponse>;
}

export function startOverlap(): Overlap {
  return { calls: 0, requests: new SharedWork() };
}

interface SlotParts {
  readonly call: Call;
  readonly route: Route;
  readonly overlap: Overlap;
  readonly stored: { get(): Promise<unknown>; set(text: string): Promise<unknown> };
  readonly asked: Pick<CacheEntry, 'askedAtMs' | 'subjects'>;
  wasErased(entry: CacheEntry): Promise<boolean>;
  readonly report: Report;
}

export function createSlot(parts: SlotParts): Omit<CacheSlot, 'key' | 'close'> {
  const { call, route, overlap, stored, asked, wasErased, report } = parts;
  const unreadable = (error: unknown): undefined => void report('The cache could not be read', error);

  const readStored = async (): Promise<CacheEntry | undefined> => {
    const text = await stored.get();
    return text ? decodeEntry(text, call, route) : undefined;
  };

  const read = async (): Promise<CacheEntry | undefined> => {
    const found = await readStored().catch(unreadable);
    const entry = [overlap.latest, found].find((each) => isFresh(each, call));
    if (!entry || (await wasErased(entry).catch(unreadable)) === false) return entry;
    if (overlap.latest === entry) overlap.latest = undefined;
    return undefined;
  };

  const write = async (entry: CacheEntry): Promise<void> => {
    await stored.set(encodeEntry(entry)).catch((error) => report('The cache could not be written', error));
  };

  return {
    read: () => untilAborted(read(), call.signal),

    shareRequest({ provider }, send, signal) {
      const { latest, requests } = overlap;
      if (isFresh(latest, call) && latest.target.provider === provider) return Promise.resolve(latest.response);
      // Without a limit, a stream of newcomers could keep a hung request alive for ever.
      const joinableMs = CAN_SHARE_REQUESTS ? call.timeoutMs : 0;
      return requests.join(provider.id, (request) => send(request.signal), { signal, joinableMs });
    },

    async claim(reply, decisionId) {
      const { latest } = overlap;
      if (latest && (latest.response === reply.response || isFresh(latest, call))) return latest;
      overlap.latest = { ...reply, ...asked, paidBy: { decisionId }, storedAtMs: Date.now() };
      await waitUnlessAborted(write(overlap.latest), call.signal);
      return reply;
    },
  };
}
