import type { Report } from '../model/faults';
import type { DecisionCache } from '../store/port';

interface Emitter {
  on(event: 'error', listener: (error: unknown) => void): unknown;
  off(event: 'error', listener: (error: unknown) => void): unknown;
}

/**
 * Keyv does not reject when its server fails: it emits `error`, and carries on as if all were well. This listens for that,
 * but only while a request of ours is out, so that short-lived clients leave no listeners on a shared instance.
 */
export function withErrorEvents(cache: DecisionCache, report: Report): DecisionCache {
  if (!isEmitter(cache)) return cache;
  const listener = (error: unknown): void => report('The cache failed', error);
  let requests = 0;
  const listening = async (request: () => Promise<unknown>): Promise<unknown> => {
    if (requests++ === 0) cache.on('error', listener);
    try {
      return await request();
    } finally {
      if (--requests === 0) cache.off('error', listener);
    }
  };
  return {
    get: (key) => listening(() => cache.get(key)),
    set: (key, value, ttlMs) => listening(() => cache.set(key, value, ttlMs)),
  };
}

function isEmitter(cache: DecisionCache): cache is DecisionCache & Emitter {
  const { on, off } = cache as Partial<Emitter>;
  return typeof on === 'function' && typeof off === 'function';
}
