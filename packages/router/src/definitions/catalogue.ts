import { SharedWork } from '@decisions/protocol/internal';
import { LRUCache } from 'lru-cache';
import type { Report } from '../model/faults';
import { ownerKey } from '../model/owner';
import type { DefinitionKey, FoundDefinition } from '../model/stored/definition';
import { healthOf } from '../store/health';
import type { DecisionStore } from '../store/port';
import { isDisabled, storeError } from '../store/store-error';
import { parseStored } from './parse-definition';

/** Bounds how long another process's publish goes unnoticed. */
const FRESH_MS = 2000;
const MAX_CHARACTERS = 32_000_000;
const ENTRY_CHARACTERS = 1000;

type Found = FoundDefinition | undefined;

/** Stored decisions, remembered briefly so that running one by name seldom reads the store. */
export interface Catalogue {
  read(key: DefinitionKey, version: number | undefined): Promise<Found>;
  /** That version, or by default which one is current. */
  forget(key: DefinitionKey, version?: number): void;
}

/** With `remembersAbsence`, tenants that run shared decisions do not cost a read each call to learn that they have none. */
export function createCatalogue(store: DecisionStore, report: Report, remembersAbsence: boolean): Catalogue {
  const remembered = new LRUCache<string, { readonly stored: Found; readonly freshUntilMs: number }>({
    maxSize: MAX_CHARACTERS,
    sizeCalculation: ({ stored }) => ENTRY_CHARACTERS + (stored?.json.length ?? 0),
  });
  const reads = new SharedWork<string, Found>();
  const health = healthOf(store).definitions;
  const idOf = (key: DefinitionKey, version?: number): string => `${ownerKey(key)}\n${key.name}\n${version}`;
  let changes = 0;

  const lastKnown = (id: string, error: unknown): Found => {
    const last = remembered.get(id);
    if (!last || isDisabled(error)) throw storeError('The named decision could not be read', error);
    const standIn = last.stored ? `version ${last.stored.version} is still used` : 'it is still taken to be absent';
    report(`The named decision could not be read, so ${standIn}`, error);
    return last.stored;
  };
  const readFromStore = async (id: string, read: () => ReturnType<DecisionStore['readDefinition']>): Promise<Found> => {
    const freshUntilMs = performance.now() + FRESH_MS;
    const changesBefore = changes;
    const stored = await health.run(read).then(
      (found) => found && parseStored(found),
      (error) => lastKnown(id, error),
    );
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
      return reads.join(id, () => readFromStore(id, () => store.readDefinition(key, version)));
    },
    forget(key, version) {
      changes++;
      remembered.delete(idOf(key, version));
      reads.forget(idOf(key, version));
    },
  };
}
