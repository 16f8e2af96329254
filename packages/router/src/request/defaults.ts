import { DecisionError } from '@decisions/protocol';
import type { DecisionSettings } from '../model/options';
import { type DecisionPolicy, policyObstacle } from '../model/policy';
import { type AnyProvider, findProvider, privacyObstacle, providersOfModel } from '../model/providers';

/** Refuses defaults that would fail every call, or quietly fail to apply. */
export function checkDefaults(defaults: DecisionSettings, providers: readonly AnyProvider[]): void {
  const { provider = 'auto', fallback = 'none', model } = defaults;
  if (fallback !== 'none') findProvider(providers, fallback, 'defaults.fallback');
  const pinned = provider === 'auto' ? undefined : findProvider(providers, provider, 'defaults.provider');
  const obstacle = pinned && privacyObstacle(pinned, defaults);
  if (obstacle) throw new DecisionError('decision_invalid', `defaults.provider is ${provider}, which ${obstacle}.`);
  if (model === undefined) return;
  const { listing, admitting } = providersOfModel(model, providers);
  if (!(listing.length > 0 ? listing : admitting).some((owner) => !pinned || owner === pinned)) {
    throw new DecisionError('decision_invalid', `defaults.model is not a model of ${pinned?.id ?? 'any provider'}.`);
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
