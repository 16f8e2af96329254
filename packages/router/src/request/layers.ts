// Options come in layers: the client's defaults, then a decision's own, then the call's. The last one to set a field wins.

import { withoutUndefined } from '@decisions/protocol/internal';
import type { Call, WantedModel } from '../model/call';
import type { DecisionOptions, DecisionSettings } from '../model/options';
import { type AnyProvider, type Privacy, privacyObstacle, providersListing } from '../model/providers';

export function mergeLayers(
  [defaults, declared, given]: readonly [DecisionSettings | undefined, DecisionSettings | undefined, DecisionOptions],
  providers: readonly AnyProvider[],
): Pick<Call, 'models' | 'binding'> & { readonly options: DecisionSettings } {
  const models: WantedModel[] = [];
  if (given.model) models.push({ model: given.model });
  if (declared?.model) {
    const onlyFor = given.provider ? ownersOf(declared.model, declared.provider, providers) : undefined;
    models.push({ model: declared.model, onlyFor });
  }
  const own = declared ? { ...declared, ...withoutUndefined(given) } : given;
  if (!defaults) return { options: own, models, binding: bindingPrivacy(own, [declared, given]) };

  if (defaults.model) {
    models.push({ model: defaults.model, onlyFor: ownersOf(defaults.model, defaults.provider ?? 'auto', providers) });
  }
  // A default pin gives way to the region or retention that a decision or a call asks for.
  const pinned = providers.find(({ id }) => id === defaults.provider);
  const provider = pinned && privacyObstacle(pinned, own) ? 'auto' : defaults.provider;
  const options = { ...defaults, provider, ...withoutUndefined(own) };
  return { options, models, binding: bindingPrivacy(options, [defaults, declared, given]) };
}

/** A pin overrides only a region or retention that is written beside it. Those of the other layers still bind it. */
export function bindingPrivacy(merged: DecisionSettings, layers: readonly (DecisionSettings | undefined)[]): Privacy {
  const others = layers.filter((layer) => layer?.provider !== merged.provider);
  return {
    region: others.find((layer) => layer?.region)?.region,
    zeroRetention: merged.zeroRetention && others.some((layer) => layer?.zeroRetention),
  };
}

function ownersOf(
  model: string,
  provider: string | undefined,
  providers: readonly AnyProvider[],
): string[] | undefined {
  if (provider && provider !== 'auto') return [provider];
  const listing = providersListing(model, providers);
  // `auto` would send a model that nobody lists to the first provider that admits any.
  const owners = listing.length > 0 || !provider ? listing : providersListing('*', providers).slice(0, 1);
  return owners.length > 0 ? owners.map(({ id }) => id) : undefined;
}
