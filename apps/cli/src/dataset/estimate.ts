import type { DecisionProvider, DecisionQuestions, DecisionState, RouteExplanation } from '@decisions/sdk';

const CHARACTERS_PER_TOKEN = 4;
/** Both services count a few hundred tokens of their own around a request. */
const OVERHEAD_TOKENS = 270;

export interface Estimate {
  readonly calls: number;
  readonly provider: string;
  readonly actions: number;
  /** If every call fell back. */
  readonly maxActions: number;
  readonly inputTokens: number;
  readonly costUsd: number | undefined;
}

export async function estimate(
  states: Iterable<DecisionState> | AsyncIterable<DecisionState>,
  questions: DecisionQuestions,
  route: RouteExplanation,
  providers: readonly DecisionProvider[],
): Promise<Estimate> {
  const { provider, fallback, model, region } = switchedOn(route, providers);
  const [price, fallbackPrice] = [provider, fallback].map((id) => providers.find((each) => each.id === id)?.price);
  const questionCharacters = JSON.stringify(questions).length;
  let calls = 0;
  let inputTokens = 0;
  for await (const state of states) {
    calls++;
    inputTokens +=
      OVERHEAD_TOKENS + Math.ceil((JSON.stringify(state).length + questionCharacters) / CHARACTERS_PER_TOKEN);
  }
  const total = (actions = 0): number => Number((calls * actions).toFixed(6));
  const usdPerCall = price?.costUsd?.({ inputTokens: inputTokens / Math.max(calls, 1) }, { model, region });
  return {
    calls,
    provider,
    actions: total(price?.actions),
    maxActions: Math.max(total(price?.actions), total(fallbackPrice?.actions)),
    inputTokens,
    costUsd: usdPerCall && usdPerCall * calls,
  };
}

/** A run passes over a provider that is switched off, and so must its estimate. */
function switchedOn(route: RouteExplanation, providers: readonly DecisionProvider[]): RouteExplanation {
  const [provider, fallback] = route.wouldAsk ?? [];
  if (!provider || provider === route.provider) return route;
  return { ...route, provider, fallback, model: providers.find(({ id }) => id === provider)?.models[0] };
}
