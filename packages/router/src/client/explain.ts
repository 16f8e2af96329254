import { closedObject, parseInput, withoutUndefined } from '@decisions/protocol/internal';
import { parseDefinition } from '../named/definition';
import { type Call, DEFAULT_MIN_CONFIDENCE } from '../request/call';
import { checkedLater, optionsShape, requestSchema } from '../request/options';
import { askCall, definitionCall } from '../request/resolve';
import { chooseRoute } from '../routing/route';
import type { RouteExplanation } from './client';
import type { Scope } from './scope';

const optionsSchema = closedObject({ ...optionsShape, images: checkedLater });

/** Takes a request alone, or a definition with a state and options. */
export function explain(scope: Scope, first: unknown, state: unknown, options: unknown): RouteExplanation {
  const call = toExplainedCall(scope, first, state, options);
  const { targets, rule, zeroRetention } = chooseRoute(call, scope.providers, scope.policy);
  const [chosen, ...later] = targets;
  const fallback = later.find(({ whyDisabled }) => !whyDisabled) ?? later[0];
  const switchedOn = targets.filter(({ whyDisabled }) => !whyDisabled).map(({ provider }) => provider.id);
  return withoutUndefined({
    provider: chosen.provider.id,
    model: chosen.model,
    rule,
    fallback: fallback?.provider.id,
    region: chosen.region,
    zeroRetention,
    wouldAsk: chosen.whyDisabled || fallback?.whyDisabled ? switchedOn.slice(0, 2) : undefined,
    minConfidence: call.minConfidence === DEFAULT_MIN_CONFIDENCE ? undefined : call.minConfidence,
    requireCalibration: call.requireCalibration || undefined,
  });
}

function toExplainedCall(scope: Scope, first: unknown, state: unknown, options: unknown): Call {
  if (state === undefined && options === undefined) {
    const request = parseInput(requestSchema, first);
    return askCall(scope, request, request);
  }
  const { images, ...given } = parseInput(optionsSchema, options ?? {}, ['options']);
  return definitionCall(scope, parseDefinition(first), { state, images }, given);
}
