import type { DecisionProvider, ProviderPrice, Region } from '@decisions/protocol';
import { formatPath, parseInput, providerSchema } from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import { invalid } from './faults';

export type AnyProvider = DecisionProvider<string, boolean>;

export type PriceList = (provider: AnyProvider) => ProviderPrice;

const providersSchema = z.array(providerSchema).check(
  z.minLength(1, 'must not be empty'),
  z.refine(
    (providers) => new Set(providers.map(({ id }) => id)).size === providers.length,
    'must each have a different id',
  ),
);

export function checkProviders(providers: readonly AnyProvider[]): void {
  parseInput(providersSchema, providers, ['providers']);
}

/** The provider that `field` names. */
export function findProvider(providers: readonly AnyProvider[], id: string, field: string): AnyProvider {
  const provider = providers.find((candidate) => candidate.id === id);
  if (provider) return provider;
  const known = providers.map((candidate) => candidate.id).join(', ');
  throw invalid(`${field} names ${formatPath([id])}, which this client does not have. It has ${known}.`);
}

/** Refuses a model that `chosen` does not offer. */
export function checkModel(model: string, chosen: AnyProvider, providers: readonly AnyProvider[]): void {
  if (lists(chosen, model)) return;
  const owner = providers.find((provider) => lists(provider, model));
  if (!owner && chosen.models.includes('*')) return;
  throw invalid(
    owner
      ? `model belongs to ${owner.id}, but the call goes to ${chosen.id}. Set provider to "${owner.id}".`
      : `model is not one of ${chosen.id}'s, which are ${chosen.models.join(', ')}.`,
  );
}

/** The providers that list a model, or with `*` those that admit any model that nobody lists. */
export function providersListing(model: string, providers: readonly AnyProvider[]): AnyProvider[] {
  return providers.filter((provider) => lists(provider, model));
}

function lists({ models }: AnyProvider, model: string): boolean {
  return models.some((name) => name === model || (/.\*$/.test(name) && model.startsWith(name.slice(0, -1))));
}

export function defaultModel({ models: [first] }: Pick<AnyProvider, 'models'>): string | undefined {
  return first?.endsWith('*') ? undefined : first;
}

/** Where data may go. */
export interface Privacy {
  readonly region?: Region | undefined;
  readonly zeroRetention?: boolean | undefined;
}

export function privacyObstacle({ abilities }: AnyProvider, { region, zeroRetention }: Privacy): string | undefined {
  if (region && !abilities.regions?.includes(region)) return `cannot keep data in the region ${region}`;
  if (!zeroRetention || abilities.zeroRetention) return undefined;
  return 'does not offer zero retention (if its host does, make the provider with zeroRetention: true)';
}
