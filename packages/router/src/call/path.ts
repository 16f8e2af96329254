// The path of every call: resolve, route, admit, cache, execute, present, record.
import { untilAborted, waitUnlessAborted } from '@decisions/protocol/internal';
import type { Budget, BudgetHold } from '../batch/budget';
import type { Pacer } from '../batch/pacer';
import type { CacheSlot } from '../cache/cache-slot';
import type { Scope } from '../client/scope';
import { toRow } from '../log/to-row';
import type { Call } from '../request/call';
import { type CallInput, resolve } from '../request/resolve';
import { present } from '../result/present';
import { chooseRoute, type Route } from '../routing/route';
import { StoreOff } from '../store/outage';
import { traceCall } from '../telemetry/tracing';
import { newDecisionId } from './decision-id';
import { execute } from './execute';
import type { CallRecord, Outcome } from './record';
import { failedFallback, failureFrom, winningReply } from './sum-up';
import { toFailure } from './to-failure';

/** What the rows of one batch share. */
export interface BatchLimits {
  readonly pacer: Pacer;
  readonly budget: Budget | undefined;
}

/** Makes one call and records it. A failure is part of the record, so this never rejects. */
export function decide(scope: Scope, input: CallInput, batch?: BatchLimits): Promise<CallRecord> {
  const { callsInFlight, tracer } = scope.services;
  const decisionId = newDecisionId(Date.now());
  const follow = (): Promise<CallRecord> => followPath(scope, decisionId, input, batch);
  const record = tracer ? traceCall(tracer, scope, decisionId, follow) : follow();
  const forget = (): boolean => callsInFlight.delete(record);
  callsInFlight.add(record);
  record.then(forget, forget);
  return record;
}

async function followPath(
  scope: Scope,
  decisionId: string,
  input: CallInput,
  batch: BatchLimits | undefined,
): Promise<CallRecord> {
  const startedMs = performance.now();
  const { naming, signal, call, failure } = await resolve(scope, input);
  const outcome: Outcome = call ? await answer(scope, call, batch) : { ending: failure, attempts: [] };
  const pacedMs = outcome.attempts.reduce((total, attempt) => total + attempt.pacedMs, outcome.budgetWaitMs ?? 0);
  const durationMs = Math.max(performance.now() - startedMs - pacedMs, 0);
  const record = { decisionId, owner: scope, naming, call, outcome, durationMs };

  // A store that can never be used could never take the row either.
  const isStoreOff = outcome.ending.kind === 'failed' && outcome.ending.error instanceof StoreOff;
  if (!isStoreOff) await waitUnlessAborted(scope.services.recorder.record(toRow(record)), signal);
  return record;
}

async function answer(scope: Scope, call: Call, batch: BatchLimits | undefined): Promise<Outcome> {
  const { services } = scope;
  let route: Route | undefined;
  let budget: BudgetHold | undefined;
  let slot: CacheSlot | undefined;
  try {
    route = chooseRoute(call, scope.providers, scope.policy);

    await untilAborted(services.admission.admit(scope), call.signal);
    if (batch?.budget)
      budget = await batch.budget.hold(route.targets.map(({ provider }) => services.priceOf(provider)));

    if (call.ttlMs > 0) slot = await services.cache.open(scope, call, route);
    const hit = slot && (await slot.read());
    const attempts = hit ? [] : await execute({ services, call, slot, pacer: batch?.pacer, budget }, route);
    const won = winningReply(route, attempts);
    const paidForByAnother = hit ?? (won && slot && (await slot.claim(won)));
    const reply = paidForByAnother ?? won;
    const fallback = reply ? reply.fallback : failedFallback(route, attempts);
    const routed = {
      attempts,
      rule: fallback ? 'fallback' : route.rule,
      fallback,
      budgetWaitMs: budget?.waitedMs,
    } as const;
    if (!reply) return { ...routed, ending: failureFrom(route, attempts, call.signal) };

    const success = present(services.priceOf, call, reply, { cached: paidForByAnother !== undefined });
    budget?.spend(success.actions);
    return { ...routed, ending: success };
  } catch (error) {
    return { ending: toFailure(error, call.signal), attempts: [], rule: route?.rule };
  } finally {
    slot?.close();
    budget?.release();
  }
}
