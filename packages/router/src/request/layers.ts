// Options come in layers: the client's defaults, then a decision's own, then the call's. The last one to set a field wins.
import { withoutUndefined } from '@decisions/protocol/internal';
import { type AnyProvider, privacyObstacle, providersOfModel } from '../routing/providers';
import type { DecisionOptions, DecisionSettings } from './options';

export interface Layers {
  readonly defaults: DecisionSettings | undefined;
  readonly declared?: DecisionSettings | undefined;
  readonly given: DecisionOptions;
}

/** A model that a layer names. A model means nothing to another provider, so an inherited one says whose it is. */
export interface WantedModel {
  readonly model: string;
  /** Provider ids. Absent: whichever provider the call goes to, which must then offer it. */
  readonly onlyFor?: readonly string[] | undefined;
}

export interface MergedOptions {
  readonly options: DecisionOptions;
  /** The first that suits the chosen provider is used. */
  readonly models: readonly WantedModel[];
}

export function mergeLayers({ defaults, declared, given }: Layers, providers: readonly AnyProvider[]): MergedOptions {
  const models: WantedModel[] = [];
  if (given.model) models.push({ model: given.model });
  if (declared?.model) {
    const onlyFor = given.provider ? ownersOf(declared.model, declared.provider, providers) : undefined;
    models.push({ model: declared.model, onlyFor });
  }
  const own = declared ? { ...declared, ...withoutUndefined(given) } : given;
  if (!defaults) return { options: own, models };

  if (defaults.model) {
    models.push({ model: defaults.model, onlyFor: ownersOf(defaults.model, defaults.provider ?? 'auto', providers) });
  }
  // A pin overrides region and retention. A default one must not override what the call itself asks for.
  const pinned = providers.find(({ id }) => id === defaults.provider);
  const provider = pinned && privacyObstacle(pinned, own) ? 'auto' : defaults.provider;
  return { options: { ...defaults, provider, ...withoutUndefined(own) }, models };
}

function ownersOf(
  model: string,
  provider: string | undefined,
  providers: readonly AnyProvider[],
): string[] | undefined {
  if (provider && provider !== 'auto') return [provider];
  const { listing, admitting } = providersOfModel(model, providers);
  // `auto` would send a model that nobody lists to the first provider that admits any.
  const owners = listing.length > 0 || !provider ? listing : admitting.slice(0, 1);
  return owners.length > 0 ? owners.map(({ id }) => id) : undefined;
}
