import type { ProviderPrice } from '@decisions/protocol';
import { actionsSchema, closedObject, functionSchema, keyed, toActions, toMicro } from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import { type AnyProvider, findProvider } from '../model/providers';
import type { Reply } from '../model/record';
import type { Route } from '../model/route';

/** By provider id. What is left out stays as the provider declares it. */
export type PriceOverrides<Id extends string = string> = { readonly [Key in Id]?: Partial<ProviderPrice> };

export const pricesSchema = keyed(
  closedObject({ actions: z.optional(actionsSchema), costUsd: z.optional(functionSchema) }),
);

export type PriceList = (provider: AnyProvider) => ProviderPrice;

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

/** What a call holds while it runs: the most that it could be charged, in millionths of an action. */
export function dearestPrice(priceOf: PriceList, { targets }: Route): number {
  let dearest = 0;
  for (const { provider, whyDisabled } of targets)
    if (!whyDisabled) dearest = Math.max(dearest, priceOf(provider).actions);
  return toMicro(dearest);
}

/** The user's own price comes first, then the cost that the host reported, then the provider's estimate. */
export function estimateCost(price: ProviderPrice, reply: Reply): number | undefined {
  const reported = reply.response.usage.costUsd;
  const isOverridden = price.costUsd !== reply.target.provider.price.costUsd;
  return isOverridden ? (priceByUsage(price, reply) ?? reported) : (reported ?? priceByUsage(price, reply));
}

/** A price function that throws or talks nonsense makes the estimate unknown, and costs nobody their answer. */
function priceByUsage({ costUsd }: ProviderPrice, { target, response }: Reply): number | undefined {
  try {
    const usd = costUsd?.(response.usage, { model: response.model ?? target.model, region: target.region });
    return usd !== undefined && Number.isFinite(usd) && usd >= 0 ? usd : undefined;
  } catch {
    return undefined;
  }
}
