import type { Region } from '@decisions/protocol';
import { withoutUndefined } from '@decisions/protocol/internal';
import type { AnyProvider } from '../model/providers';
import { Breaker, type EndpointHealth } from './breaker';

export interface Breakers {
  of(endpoint: { readonly provider: AnyProvider; readonly region: Region | undefined }): Breaker;
  health(): EndpointHealth[];
}

/** One for each provider, and for each region that it serves. */
export function createBreakers(providers: readonly AnyProvider[]): Breakers {
  const byProvider = new Map(
    providers.map((provider) => {
      const regions = [undefined, ...(provider.abilities.regions ?? [])];
      return [provider, new Map(regions.map((region) => [region, new Breaker()]))];
    }),
  );
  return {
    of: ({ provider, region }) => byProvider.get(provider)?.get(region) as Breaker,
    health: () =>
      [...byProvider].flatMap(([{ id }, byRegion]) =>
        [...byRegion].map(([region, breaker]) => withoutUndefined({ provider: id, region, ...breaker.health() })),
      ),
  };
}
