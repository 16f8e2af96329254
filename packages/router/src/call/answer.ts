import type { Budget } from '../batch/budget';
import type { Pacer } from '../batch/pacer';
import type { CacheSlot } from '../cache/cache-slot';
import type { Scope } from '../client/scope';
import type { Call } from '../request/call';
import { present } from '../result/present';
import type { Route } from '../routing/route';
import { execute } from './execute';
import type { Outcome } from './record';
import { failedFallback, failureFrom, winningReply } from './sum-up';
import { toFailure } from './to-failure';

/** What the rows of one batch share. */
export interface BatchLimits {
  readonly pacer: Pacer;
  readonly budget: Budget | undefined;
}

export interface Passage {
  readonly scope: Scope;
  readonly decisionId: string;
  readonly batch?: BatchLimits | undefined;
}

/** The middle of the path: cache, execute, present. It never throws. */
export async function answer({ scope, decisionId, batch }: Passage, call: Call, route: Route): Promise<Outcome> {
  const { services, priceOf } = scope;
  let slot: CacheSlot | undefined;
  try {
    if (call.ttlMs > 0) slot = await services.cache.open(scope, call, route);
    const hit = slot && (await slot.read());
    const context = { services, priceOf, call, slot, pacer: batch?.pacer, budget: batch?.budget };
    const attempts = hit ? [] : await execute(context, route);
    const won = winningReply(route, attempts);
    const reply = hit ?? (won && slot ? await slot.claim(won, decisionId) : won);

    const fallback = reply ? reply.fallback : failedFallback(route, attempts);
    const ending = reply ? present(priceOf, call, reply) : failureFrom(route, attempts, call.signal);
    if (ending.kind === 'answered') batch?.budget?.spend(ending.actions);
    return { ending, attempts, rule: fallback ? 'fallback' : route.rule, fallback, cacheKey: slot?.key };
  } catch (error) {
    return { ending: toFailure(error, call.signal), attempts: [], rule: route.rule };
  } finally {
    slot?.close();
  }
}
