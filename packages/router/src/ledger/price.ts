import type { ProviderPrice } from '@decisions/protocol';
import { actionsSchema, closedObject, functionSchema, keyed, toActions, toMicro } from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import type { Reply } from '../call/record';
import { type AnyProvider, findProvider } from '../routing/providers';

/** By provider id. What is left out stays as the provider declares it. */
export type PriceOverrides<Id extends string = string> = { readonly [Key in Id]?: Partial<ProviderPrice> };

export const pricesSchema = keyed(
  closedObject({ actions: z.optional(actionsSchema), costUsd: z.optional(functionSchema) }),
);

export type PriceList = (provider: AnyProvider) => ProviderPrice;

export function priceList(providers: readonly AnyProvider[], overrides: PriceOverrides = {}): PriceList {
  const overridden = new Map(
    Object.entries(overrides).map(([id, price]) => [findProvider(providers, id, 'prices'), price]),
  );
  const prices = new Map(
    providers.map((provider) => {
      const { actions = provider.price.actions, costUsd = provider.price.costUsd } = overridden.get(provider) ?? {};
      return [provider, { actions: toActions(toMicro(actions)), costUsd }];
    }),
  );
  return (provider) => prices.get(provider) as ProviderPrice;
}

/** A price function that throws or talks nonsense makes the estimate unknown, and costs nobody their answer. */
export function estimateCost({ costUsd }: ProviderPrice, { target, response }: Reply): number | undefined {
  try {
    const usd = costUsd?.(response.usage, { model: response.model ?? target.model, region: target.region });
    return usd !== undefined && Number.isFinite(usd) && usd >= 0 ? usd : undefined;
  } catch {
    return undefined;
  }
}
