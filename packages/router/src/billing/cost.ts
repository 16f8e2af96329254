// What providers bill for a call, in dollars.

import type { Usage } from '@decisions/protocol';
import { oncePer, type ProviderQuestions } from '@decisions/protocol/internal';
import { type Attempt, isFailed } from '../model/attempt';
import type { Call } from '../model/call';
import type { Cost } from '../model/money';
import type { Reply } from '../model/record';
import type { Target } from '../model/route';

/** Rough and on the high side. Prose has about four characters to a token, and JSON or other scripts far fewer. */
const CHARACTERS_PER_TOKEN = 2;
const TOKENS_PER_QUESTION = 100;
const TOKENS_PER_IMAGE = 2000;

/** Calls that share a request also share its failure, which was billed once. */
const billed = new WeakSet<Usage>();

/** The cost of the call's reply, unless it was cached, and of any that were rejected as malformed. */
export function costOf(call: Call, reply: Reply | undefined, attempts: readonly Attempt[]): Cost {
  let known: number | undefined = reply && 0;
  let estimatedUsd = 0;
  let isAnswerPriced = true;
  const add = (target: Target, usage: Usage, model: string | undefined): boolean => {
    const usd = billedUsd(target, usage, model);
    if (usd !== undefined) known = (known ?? 0) + usd;
    else estimatedUsd += dearestUsd(target, usage.inputTokens === undefined ? likelyUsage(call) : usage) ?? 0;
    return usd !== undefined;
  };
  if (reply && !reply.cachedFrom) isAnswerPriced = add(reply.target, reply.response.usage, reply.response.model);
  for (const attempt of attempts) {
    const usage = isFailed(attempt) && attempt.error.usage;
    if (usage && !billed.has(usage) && billed.add(usage)) add(attempt.target, usage, undefined);
  }
  return isAnswerPriced ? { costUsd: known, estimatedUsd } : { estimatedUsd: estimatedUsd + (known ?? 0) };
}

/** What asking a provider is likely to cost at most. Absent if it has no price at all. */
export function likelyUsd(target: Target, call: Call): number | undefined {
  const usage = likelyUsage(call);
  return pricedUsd(target, usage, target.model) ?? dearestUsd(target, usage);
}

/** Whether each call costs the same, so that nothing is gained by seeing one first. */
export function isFlat(target: Target, call: Call): boolean {
  return pricedUsd(target, { inputTokens: 0, outputTokens: 0 }, target.model) === likelyUsd(target, call);
}

/** The user's own price comes first, then the cost that the host reported, then the provider's estimate. */
function billedUsd(target: Target, usage: Usage, model = target.model): number | undefined {
  const isOverridden = target.price.costUsd !== target.provider.price.costUsd;
  if (isOverridden) return pricedUsd(target, usage, model) ?? usage.costUsd;
  return usage.costUsd ?? pricedUsd(target, usage, model);
}

function dearestUsd(target: Target, usage: Usage): number | undefined {
  if (!target.price.costUsd) return undefined;
  let dearest = pricedUsd(target, usage, target.model);
  for (const model of target.provider.models) {
    const usd = pricedUsd(target, usage, model);
    if (usd !== undefined) dearest = Math.max(dearest ?? 0, usd);
  }
  return dearest;
}

/** A price function that throws or talks nonsense makes the cost unknown, and costs nobody their answer. */
function pricedUsd(
  { price: { costUsd }, region }: Target,
  usage: Usage,
  model: string | undefined,
): number | undefined {
  try {
    const usd = costUsd?.(usage, { model, region });
    return usd !== undefined && Number.isFinite(usd) && usd >= 0 ? usd : undefined;
  } catch {
    return undefined;
  }
}

const tokensOf = oncePer(
  (questions: ProviderQuestions) =>
    JSON.stringify(questions).length / CHARACTERS_PER_TOKEN + Object.keys(questions).length * TOKENS_PER_QUESTION,
);

function likelyUsage({ stateSize, request: { questions, images = [] } }: Call): Usage {
  const inputTokens = Math.ceil(
    stateSize / CHARACTERS_PER_TOKEN + tokensOf(questions) + images.length * TOKENS_PER_IMAGE,
  );
  return { inputTokens, outputTokens: Object.keys(questions).length };
}
