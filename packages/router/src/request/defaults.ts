import { invalid } from '../model/faults';
import type { DecisionSettings } from '../model/options';
import { type DecisionPolicy, policyObstacle } from '../model/policy';
import { type AnyProvider, findProvider, privacyObstacle, providersListing } from '../model/providers';

/** Refuses defaults that would fail every call, or quietly fail to apply. */
export function checkDefaults(defaults: DecisionSettings, providers: readonly AnyProvider[]): void {
  const { provider = 'auto', fallback = 'none', model } = defaults;
  if (fallback !== 'none') findProvider(providers, fallback, 'defaults.fallback');
  const pinned = provider === 'auto' ? undefined : findProvider(providers, provider, 'defaults.provider');
  const obstacle = pinned && privacyObstacle(pinned, defaults);
  if (obstacle) throw invalid(`defaults.provider is ${provider}, which ${obstacle}.`);
  if (model === undefined) return;
  const listing = providersListing(model, providers);
  const owners = listing.length > 0 ? listing : providersListing('*', providers);
  if (!owners.some((owner) => !pinned || owner === pinned)) {
    throw invalid(`defaults.model is not a model of ${pinned?.id ?? 'any provider'}.`);
  }
}

/** Without a pin that a tenant's policy forbids. Its calls did not ask for that, so they should not be refused for it. */
export function defaultsWithin(
  policy: DecisionPolicy,
  defaults: DecisionSettings,
  providers: readonly AnyProvider[],
): DecisionSettings {
  const pinned = providers.find(({ id }) => id === defaults.provider);
  return pinned && policyObstacle(pinned, policy) ? { ...defaults, provider: undefined, model: undefined } : defaults;
}
