import { nameSchema, parseInput } from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import type { Scope } from '../client/scope';
import { versionSchema } from '../request/options';
import { fromStore } from '../store/outage';
import type { DefinitionKey, StoredDefinition } from '../store/port';
import { notFound } from './catalogue';
import { type DecisionDefinition, parseDefinition } from './definition';

export interface DecisionVersion {
  readonly name: string;
  readonly version: number;
  /** Whether `run(name)` runs it. */
  readonly current: boolean;
  /** In ISO 8601. */
  readonly pushedAt: string;
}

/** The agent's stored decisions. */
export interface Definitions {
  /** Stores a new, immutable version, unless it equals the latest. It does not become current until published. */
  push(
    definition: DecisionDefinition,
  ): Promise<{ readonly name: string; readonly version: number; readonly created: boolean }>;
  /** Makes a version current, in other processes too within 5 seconds. Publishing an older one is the rollback. */
  publish(name: string, version: number): Promise<void>;
  /** That version, or by default the current one. */
  get(name: string, version?: number): Promise<DecisionVersion & { readonly definition: DecisionDefinition }>;
  /** Every version of every decision, by name and then version. */
  list(): Promise<DecisionVersion[]>;
}

export function definitionsOf({ org, agent, services: { store, catalogue } }: Scope): Definitions {
  const keyOf = (name: string): DefinitionKey => ({ org, agent, name: parseInput(nameSchema, name, ['name']) });
  return {
    async push(input) {
      const definition = parseDefinition(input);
      const { name } = definition;
      return { name, ...(await fromStore(() => store.pushDefinition(keyOf(name), JSON.stringify(definition)))) };
    },
    async publish(name, version) {
      const key = keyOf(name);
      parseInput(versionSchema, version, ['version']);
      if (!(await fromStore(() => store.publishDefinition(key, version)))) throw notFound(key, version);
      catalogue.forgetCurrent(key);
    },
    async get(name, version) {
      const key = keyOf(name);
      parseInput(z.optional(versionSchema), version, ['version']);
      const stored = await fromStore(() => store.readDefinition(key, version));
      if (!stored) throw notFound(key, version);
      return { ...summary(stored), definition: JSON.parse(stored.json) };
    },
    async list() {
      const all = await fromStore(() => store.listDefinitions({ org, agent }));
      return all.map(summary).sort((a, b) => a.name.localeCompare(b.name) || a.version - b.version);
    },
  };
}

function summary({ name, version, current, pushedAtMs }: Omit<StoredDefinition, 'json'>): DecisionVersion {
  return { name, version, current, pushedAt: new Date(pushedAtMs).toISOString() };
}
