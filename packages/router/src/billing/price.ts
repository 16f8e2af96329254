import type { ProviderPrice } from '@decisions/protocol';
import { actionsSchema, closedObject, functionSchema, keyed, toActions, toMicro } from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import { type AnyProvider, findProvider, type PriceList } from '../model/providers';

/** By provider id. What is left out stays as the provider declares it. */
export type PriceOverrides<Id extends string = string> = { readonly [Key in Id]?: Partial<ProviderPrice> };

export const pricesSchema = keyed(
  closedObject({ actions: z.optional(actionsSchema), costUsd: z.optional(functionSchema) }),
);

/** What is not overridden stays as in `outer`, or else as the provider declares it. */
export function priceList(
  providers: readonly AnyProvider[],
  overrides: PriceOverrides = {},
  outer: PriceList = ({ price }) => price,
): PriceList {
  const overridden = new Map(
    Object.entries(overrides).map(([id, price]) => [findProvider(providers, id, 'prices'), price]),
  );
  const prices = new Map(
    providers.map((provider) => {
      const { actions = outer(provider).actions, costUsd = outer(provider).costUsd } = overridden.get(provider) ?? {};
      return [provider, { actions: toActions(toMicro(actions)), costUsd }];
    }),
  );
  return (provider) => prices.get(provider) as ProviderPrice;
}
