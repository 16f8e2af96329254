import { withoutUndefined } from '@decisions/protocol/internal';
import { parseDefinition } from '../named/definition';
import type { DecisionOptions } from '../request/options';
import { overridden } from '../request/overrides';
import { requestCall } from '../request/resolve';
import { chooseRoute } from '../routing/route';
import type { RouteExplanation } from './client';
import type { Scope } from './scope';

/** Takes a request alone, or a definition with a state and options. */
export function explain(scope: Scope, first: unknown, state: unknown, options: unknown = {}): RouteExplanation {
  const request =
    state === undefined ? first : { ...overridden(parseDefinition(first), options as DecisionOptions), state };
  const { targets, rule, zeroRetention } = chooseRoute(requestCall(scope, request), scope.providers, scope.policy);
  const [{ provider, model, region }, fallback] = targets;
  return withoutUndefined({
    provider: provider.id,
    model,
    rule,
    fallback: fallback?.provider.id,
    region,
    zeroRetention,
  });
}
