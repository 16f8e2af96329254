import type { QueuePlace } from '@decisions/protocol';
import { execute } from '../attempts/execute';
import { nextStep, type Pace } from '../attempts/next-step';
import type { Sender } from '../attempts/send-request';
import { failedFallback, failureFrom, winningReply } from '../attempts/sum-up';
import { costOf } from '../billing/cost';
import type { CostEstimates } from '../billing/cost-estimates';
import type { AnswerCache, CacheSlot } from '../cache/answer-cache';
import type { Attempt } from '../model/attempt';
import type { Call } from '../model/call';
import type { Owner } from '../model/owner';
import type { Outcome } from '../model/record';
import type { Route } from '../model/route';
import { present } from './present';
import { toFailure } from './to-failure';

const USUAL_PACE: Pace = { nextStep };

export interface Answerer extends Sender {
  readonly owner: Owner;
  readonly estimates: CostEstimates;
  readonly cache: AnswerCache;
  readonly place: QueuePlace;
  readonly pace?: Pace | undefined;
}

/** The middle of the path: cache, execute, present. It never throws. */
export async function answer(answerer: Answerer, decisionId: string, call: Call, route: Route): Promise<Outcome> {
  const { owner, estimates, cache, breakers, trace, place, pace = USUAL_PACE } = answerer;
  let slot: CacheSlot | undefined;
  let attempts: readonly Attempt[] = [];
  try {
    if (call.ttlMs > 0) slot = await cache.open(owner, call, route);
    const hit = slot && (await slot.read());
    const { targets } = route;
    if (hit) estimates.noteCached(call, hit);
    else attempts = await execute({ call, targets, breakers, trace, place, pace, shareRequest: slot?.shareRequest });
    const won = winningReply(route, attempts);
    const reply = hit ?? (won && slot ? await slot.claim(won, decisionId) : won);

    const fallback = reply ? reply.fallback : failedFallback(route, attempts);
    const ending = reply ? present(call, reply) : failureFrom(route, attempts, call.signal);
    const { costUsd, estimatedUsd } = costOf(call, reply, attempts);
    const rule = fallback ? 'fallback' : route.rule;
    return { ending, attempts, rule, fallback, costUsd, estimatedUsd, cacheKey: slot?.key };
  } catch (error) {
    return { ending: toFailure(error, call.signal), attempts, rule: route.rule };
  } finally {
    slot?.close();
  }
}
