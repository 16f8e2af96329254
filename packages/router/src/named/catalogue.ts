import { DecisionError } from '@decisions/protocol';
import { LRUCache } from 'lru-cache';
import { isMisconfigured, type Report, storeError } from '../store/outage';
import { impatient } from '../store/patience';
import { type DecisionStore, type DefinitionKey, ownerKey, type StoredDefinition } from '../store/port';

/** Bounds how long another process's publish goes unnoticed. */
const FRESH_MS = 2000;
const READ_WAIT_MS = 2000;
const MAX_REMEMBERED = 1000;

/** Stored decisions, remembered briefly so that running one by name seldom reads the store. */
export interface Catalogue {
  find(key: DefinitionKey, version: number | undefined): Promise<StoredDefinition>;
  forgetCurrent(key: DefinitionKey): void;
}

interface Lookup {
  readonly atMs: number;
  readonly found: Promise<StoredDefinition | undefined>;
}

export function createCatalogue(store: DecisionStore, report: Report): Catalogue {
  const lookups = new LRUCache<string, Lookup>({ maxSize: MAX_REMEMBERED, sizeCalculation: () => 1 });
  const ask = impatient(READ_WAIT_MS);
  const idOf = (key: DefinitionKey, version?: number): string => `${ownerKey(key)}\n${key.name}\n${version}`;

  const read = async (
    key: DefinitionKey,
    version: number | undefined,
    previous?: Lookup,
  ): Promise<StoredDefinition | undefined> => {
    try {
      return await ask(() => store.readDefinition(key, version));
    } catch (error) {
      const lastKnown = await previous?.found.catch(() => undefined);
      if (!lastKnown || isMisconfigured(error)) throw storeError('The named decision could not be read', error);
      report(`The named decision could not be read, so version ${lastKnown.version} is still used`, error);
      return lastKnown;
    }
  };

  return {
    async find(key, version) {
      const id = idOf(key, version);
      let lookup = lookups.get(id);
      if (!lookup || performance.now() - lookup.atMs > FRESH_MS) {
        lookup = { atMs: performance.now(), found: read(key, version, lookup) };
        lookups.set(id, lookup);
      }
      let found: StoredDefinition | undefined;
      try {
        found = await lookup.found;
      } finally {
        if (!found) lookups.delete(id);
      }
      if (!found) throw notFound(key, version);
      return found;
    },
    forgetCurrent: (key) => void lookups.delete(idOf(key)),
  };
}

export function notFound({ agent, name }: DefinitionKey, version?: number): DecisionError {
  const what = version === undefined ? 'published version' : `version ${version}`;
  return new DecisionError('decision_not_found', `The agent "${agent}" has no ${what} of the decision "${name}".`);
}
