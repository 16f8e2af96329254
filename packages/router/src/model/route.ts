import type { DecisionResponse, ProviderPrice, Region, RoutingRule } from '@decisions/protocol';
import type { AnyProvider } from './providers';

/** One place to send a call. */
export interface Target {
  readonly provider: AnyProvider;
  /** The provider's `source` when the call was routed. */
  readonly source: string | undefined;
  readonly model: string | undefined;
  readonly region: Region | undefined;
  /** As this client has it, which may differ from the provider's own. */
  readonly price: ProviderPrice;
  /** Present if the provider says that it is switched off. */
  readonly whyDisabled: string | undefined;
  /** Present if the call's budget cannot pay for it. */
  readonly whyUnaffordable?: string | undefined;
}

export interface Route {
  readonly rule: Exclude<RoutingRule, 'fallback'>;
  /** The chosen provider, then those that could be its fallback. At most two that are switched on get asked. */
  readonly targets: readonly [Target, ...Target[]];
  readonly zeroRetention: boolean;
}

/** Lets identical calls wait for one request to a target. */
export type ShareRequest = (
  target: Target,
  send: (signal: AbortSignal) => Promise<DecisionResponse>,
  signal: AbortSignal,
) => Promise<DecisionResponse>;
