import { resolve } from 'node:path';
import { DecisionError } from '@decisions/protocol';
import type { DecisionStore } from '@decisions/router';
import { lazyStore } from '../database/lazy-store';

/** A store in one file, which the processes of one machine can share. A new file is owner-only. It needs the `libsql` package. */
export function sqlite(path: string): DecisionStore {
  if (typeof path !== 'string' || path.trim() === '') {
    throw new DecisionError('decision_invalid', 'An SQLite store needs the path of a file.');
  }
  const file = path === ':memory:' ? path : resolve(path);
  return lazyStore(async (onError) => (await import('./database')).storeIn(file, onError));
}
