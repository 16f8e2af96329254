import {
  closedObject,
  nameSchema,
  type ProviderQuestions,
  parseInput,
  withoutUndefined,
} from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import { invalid } from '../model/faults';
import type { Owner } from '../model/owner';
import type { DecisionDefinition, DefinitionKey, Shadow, StoredDefinition } from '../model/stored/definition';
import { versionSchema } from '../request/options';
import type { DecisionStore } from '../store/port';
import { fromStore } from '../store/store-error';
import type { Catalogue } from './catalogue';
import { type DefinitionSource, findDefinition, notFound } from './find-definition';
import { parseDefinition, parseStored } from './parse-definition';

export const DEFAULT_SHADOW_SHARE = 0.1;
const shadowSchema = closedObject({ share: z.optional(z.number().check(z.gt(0), z.lte(1))) });

export interface DecisionVersion extends Pick<StoredDefinition, 'name' | 'version'> {
  /** Whether `run(name)` runs it. */
  readonly current: boolean;
  /** In ISO 8601. */
  readonly pushedAt: string;
  /** Present for the version that runs as a shadow: the share of live calls that it follows. */
  readonly shadowShare?: number;
}

/** The agent's stored decisions. */
export interface Definitions {
  /** Stores a new, immutable version, unless it equals the latest. It does not become current until published. */
  push(
    definition: DecisionDefinition<ProviderQuestions>,
  ): Promise<{ readonly name: string; readonly version: number; readonly created: boolean }>;
  /** Makes a version current, in other processes too within 5 seconds. Publishing an older one is the rollback. */
  publish(name: string, version: number): Promise<void>;
  /**
   * Also runs a version, unseen and free of charge, after a `share` of live calls (above 0 and up to 1; default 0.1).
   * A name has one shadow. `null` stops it, and so does publishing that version.
   */
  shadow(name: string, version: number | null, options?: { readonly share?: number | undefined }): Promise<void>;
  /** That version, or by default the current one, as `run` would find it. `from` marks one of `definitionsFrom`. */
  get(
    name: string,
    version?: number,
  ): Promise<DecisionVersion & { readonly definition: DecisionDefinition; readonly from?: Owner }>;
  /** Every version of the agent's own decisions, by name and then version. */
  list(): Promise<DecisionVersion[]>;
}

export function definitionsOf(
  { owner, from }: DefinitionSource,
  { store, catalogue }: { readonly store: DecisionStore; readonly catalogue: Catalogue },
  maxOptions: number,
): Definitions {
  const keyOf = (name: string): DefinitionKey => ({ ...owner, name: parseInput(nameSchema, name, ['name']) });
  const setShadow = async (key: DefinitionKey, shadow: Shadow | undefined): Promise<void> => {
    await fromStore(() => store.shadowDefinition(key, shadow));
    catalogue.forget(key);
  };
  return {
    async push(input) {
      const definition = parseDefinition(input, maxOptions);
      const { name } = definition;
      const pushed = await fromStore(() => store.pushDefinition(keyOf(name), JSON.stringify(definition)));
      catalogue.forget(keyOf(name), pushed.version);
      return { name, ...pushed };
    },
    async publish(name, version) {
      const key = keyOf(name);
      parseInput(versionSchema, version, ['version']);
      if (!(await fromStore(() => store.publishDefinition(key, version)))) throw notFound(key, version);
      catalogue.forget(key);
      const published = await fromStore(() => store.readDefinition(key, version));
      if (published?.shadow?.version === version) await setShadow(key, undefined);
    },
    async shadow(name, version, options = {}) {
      const key = keyOf(name);
      const { share = DEFAULT_SHADOW_SHARE } = parseInput(shadowSchema, options, ['options']);
      if (version !== null) parseInput(versionSchema, version, ['version']);
      const stored = await fromStore(() => store.readDefinition(key, version ?? 1));
      if (!stored) throw notFound(key, version ?? 1);
      if (version !== null && stored.current) {
        throw invalid(`Version ${version} of "${name}" is live, so it cannot be a shadow.`);
      }
      await setShadow(key, version === null ? undefined : { version, share });
    },
    async get(name, version) {
      const key = keyOf(name);
      parseInput(z.optional(versionSchema), version, ['version']);
      const read: DefinitionSource['read'] = async (each, wanted) => {
        const found = await fromStore(() => store.readDefinition(each, wanted));
        return found && parseStored(found);
      };
      const stored = await findDefinition({ owner, from, read }, key.name, version);
      return withoutUndefined({
        ...summary(stored),
        definition: JSON.parse(stored.json),
        from: stored.from && { ...stored.from },
      });
    },
    async list() {
      const all = await fromStore(() => store.listDefinitions(owner));
      return all.map(summary).sort((a, b) => a.name.localeCompare(b.name) || a.version - b.version);
    },
  };
}

function summary({ name, version, current, pushedAtMs, shadow }: Omit<StoredDefinition, 'json'>): DecisionVersion {
  const shadowShare = shadow?.version === version ? shadow.share : undefined;
  return withoutUndefined({ name, version, current, pushedAt: new Date(pushedAtMs).toISOString(), shadowShare });
}
