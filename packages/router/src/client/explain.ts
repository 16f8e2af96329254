import { closedObject, parseInput, withoutUndefined } from '@decisions/protocol/internal';
import { chooseRoute } from '../attempts/route';
import { parseDefinition } from '../definitions/parse-definition';
import type { RequestRules } from '../model/call';
import { type Call, DEFAULT_MIN_CONFIDENCE } from '../model/call';
import { checkedLater, optionsShape, requestSchema } from '../request/options';
import { toCall } from '../request/to-call';
import type { RouteExplanation } from './client';

const optionsSchema = closedObject({ ...optionsShape, images: checkedLater });

/** Takes a request alone, or a definition with a state and options. */
export function explain(rules: RequestRules, first: unknown, state: unknown, options: unknown): RouteExplanation {
  const call = toExplainedCall(rules, first, state, options);
  const { targets, rule, zeroRetention } = chooseRoute(call, rules);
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
    maskSecrets: call.masksSecrets || undefined,
  });
}

function toExplainedCall(rules: RequestRules, first: unknown, state: unknown, options: unknown): Call {
  if (state === undefined && options === undefined) {
    const { state, questions, images, ...given } = parseInput(requestSchema, first);
    return toCall(rules, { state, questions, images, given });
  }
  const { images, ...given } = parseInput(optionsSchema, options ?? {}, ['options']);
  const decision = parseDefinition(first);
  return toCall(rules, { state, images, questions: decision.questions, decision, given });
}
