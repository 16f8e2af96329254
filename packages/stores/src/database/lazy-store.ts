import { DecisionError } from '@decisions/protocol';
import type { DecisionStore } from '@decisions/router';
import { STORE_METHODS } from '@decisions/router/internal';
import type { ErrorListener } from './database';

type Methods = Omit<DecisionStore, 'cache'>;

/** A store whose code is loaded on first use, so that a process that keeps its data in memory never parses it. */
export function lazyStore(load: (onError: ErrorListener) => Promise<DecisionStore>): DecisionStore {
  const listeners = new Set<ErrorListener>();
  const onError: ErrorListener = (error) => {
    for (const listener of listeners) listener(error);
  };
  let loading: Promise<DecisionStore> | undefined;
  const loaded = (): Promise<DecisionStore> =>
    (loading ??= load(onError).catch((cause: unknown) => {
      loading = undefined;
      // Not an outage, in which calls would be answered: nothing could ever write their charges.
      const [problem] = String(Object(cause).message ?? cause).split('\n');
      throw new DecisionError('decision_disabled', `The store could not load its code: ${problem}`, { cause });
    }));
  const methods = STORE_METHODS.map((name) => [
    name,
    async (...args: unknown[]) => Reflect.apply((await loaded())[name], undefined, args),
  ]);
  const store: DecisionStore = {
    ...(Object.fromEntries(methods) as Methods),
    cache: {
      get: async (key) => (await loaded()).cache.get(key),
      set: async (key, value, ttlMs) => (await loaded()).cache.set(key, value, ttlMs),
    },
    close: async () => (await loading?.catch(() => undefined))?.close(),
  };
  return Object.assign(store, { on: (_event: 'error', listener: ErrorListener) => void listeners.add(listener) });
}
