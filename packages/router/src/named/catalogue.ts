import { SharedWork } from '@decisions/protocol/internal';
import { LRUCache } from 'lru-cache';
import { guardAgainstHangs } from '../store/hang-guard';
import { StoreOff, storeError } from '../store/outage';
import { type DecisionStore, type DefinitionKey, ownerKey, type StoredDefinition } from '../store/port';
import type { Report } from '../telemetry/report';

/** Bounds how long another process's publish goes unnoticed. */
const FRESH_MS = 2000;
const READ_WAIT_MS = 2000;
const MAX_REMEMBERED = 20_000;

/** Stored decisions, remembered briefly so that running one by name seldom reads the store. */
export interface Catalogue {
  read(key: DefinitionKey, version: number | undefined): Promise<StoredDefinition | undefined>;
  /** That version, or by default which one is current. */
  forget(key: DefinitionKey, version?: number): void;
}

interface Remembered {
  readonly stored: StoredDefinition | undefined;
  readonly freshUntilMs: number;
}

/** With `remembersAbsence`, tenants that run shared decisions do not cost a read each call to learn that they have none. */
export function createCatalogue(store: DecisionStore, report: Report, remembersAbsence: boolean): Catalogue {
  const remembered = new LRUCache<string, Remembered>({ maxSize: MAX_REMEMBERED, sizeCalculation: () => 1 });
  const reads = new SharedWork<string, StoredDefinition | undefined>();
  const guarded = guardAgainstHangs(READ_WAIT_MS);
  const idOf = (key: DefinitionKey, version?: number): string => `${ownerKey(key)}\n${key.name}\n${version}`;
  let changes = 0;

  const readFromStore = async (
    key: DefinitionKey,
    version: number | undefined,
  ): Promise<StoredDefinition | undefined> => {
    const id = idOf(key, version);
    const freshUntilMs = performance.now() + FRESH_MS;
    const changesBefore = changes;
    let stored: StoredDefinition | undefined;
    try {
      stored = await guarded(() => store.readDefinition(key, version));
    } catch (error) {
      const failure = storeError('The named decision could not be read', error);
      const last = remembered.get(id);
      if (!last || failure instanceof StoreOff) throw failure;
      stored = last.stored;
      const standIn = stored ? `version ${stored.version} is still used` : 'it is still taken to be absent';
      report(`The named decision could not be read, so ${standIn}`, error);
    }
    // What was read while this process pushed or published may already be out of date.
    if (changes === changesBefore)
      remembered.set(id, stored || remembersAbsence ? { stored, freshUntilMs } : undefined);
    return stored;
  };

  return {
    async read(key, version) {
      const id = idOf(key, version);
      const last = remembered.get(id);
      if (last && performance.now() <= last.freshUntilMs) return last.stored;
      return reads.join(id, () => readFromStore(key, version));
    },
    forget(key, version) {
      changes++;
      remembered.delete(idOf(key, version));
      reads.forget(idOf(key, version));
    },
  };
}
