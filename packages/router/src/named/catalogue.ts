import { DecisionError } from '@decisions/protocol';
import { SharedWork } from '@decisions/protocol/internal';
import { LRUCache } from 'lru-cache';
import { guardAgainstHangs } from '../store/hang-guard';
import { StoreOff, storeError } from '../store/outage';
import { type DecisionStore, type DefinitionKey, ownerKey, type StoredDefinition } from '../store/port';
import type { Report } from '../telemetry/report';

/** Bounds how long another process's publish goes unnoticed. */
const FRESH_MS = 2000;
const READ_WAIT_MS = 2000;
const MAX_REMEMBERED = 1000;

/** Stored decisions, remembered briefly so that running one by name seldom reads the store. */
export interface Catalogue {
  find(key: DefinitionKey, version: number | undefined): Promise<StoredDefinition>;
  forgetCurrent(key: DefinitionKey): void;
}

interface Remembered {
  readonly stored: StoredDefinition;
  readonly freshUntilMs: number;
}

export function createCatalogue(store: DecisionStore, report: Report): Catalogue {
  const remembered = new LRUCache<string, Remembered>({ maxSize: MAX_REMEMBERED, sizeCalculation: () => 1 });
  const reads = new SharedWork<string, StoredDefinition | undefined>();
  const guarded = guardAgainstHangs(READ_WAIT_MS);
  const idOf = (key: DefinitionKey, version?: number): string => `${ownerKey(key)}\n${key.name}\n${version}`;
  let publishes = 0;

  const read = async (key: DefinitionKey, version: number | undefined): Promise<StoredDefinition | undefined> => {
    const id = idOf(key, version);
    const freshUntilMs = performance.now() + FRESH_MS;
    const publishesBefore = publishes;
    let stored: StoredDefinition | undefined;
    try {
      stored = await guarded(() => store.readDefinition(key, version));
    } catch (error) {
      const failure = storeError('The named decision could not be read', error);
      stored = remembered.get(id)?.stored;
      if (!stored || failure instanceof StoreOff) throw failure;
      report(`The named decision could not be read, so version ${stored.version} is still used`, error);
    }
    // What was read while this process published may already be out of date.
    if (publishes === publishesBefore) remembered.set(id, stored && { stored, freshUntilMs });
    return stored;
  };

  return {
    async find(key, version) {
      const id = idOf(key, version);
      const last = remembered.get(id);
      if (last && performance.now() <= last.freshUntilMs) return last.stored;
      const stored = await reads.join(id, () => read(key, version));
      if (!stored) throw notFound(key, version);
      return stored;
    },
    forgetCurrent(key) {
      publishes++;
      remembered.delete(idOf(key));
      reads.forget(idOf(key));
    },
  };
}

export function notFound({ agent, name }: DefinitionKey, version?: number): DecisionError {
  const what = version === undefined ? 'published version' : `version ${version}`;
  return new DecisionError('decision_not_found', `The agent "${agent}" has no ${what} of the decision "${name}".`);
}
