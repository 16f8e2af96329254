// The path of every call: resolve, route, admit, cache, execute, present, record.

import { waitUnlessAborted } from '@decisions/protocol/internal';
import type { Budget } from '../batch/budget';
import type { Pacer } from '../batch/pacer';
import type { CacheSlot } from '../cache/cache-slot';
import type { Scope } from '../client/scope';
import type { CallInFlight } from '../client/services';
import { dearestPrice } from '../ledger/price';
import type { Hold } from '../ledger/purse';
import { toRow } from '../log/to-row';
import type { Call } from '../request/call';
import { type CallInput, resolve } from '../request/resolve';
import { present } from '../result/present';
import { chooseRoute, type Route } from '../routing/route';
import { StoreOff } from '../store/outage';
import { traceCall } from '../telemetry/tracing';
import { newDecisionId } from './decision-id';
import { execute } from './execute';
import type { CallRecord, Failure, Outcome } from './record';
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
  const inFlight: CallInFlight = { rewrites: [] };
  callsInFlight.add(inFlight);
  const follow = (): Promise<CallRecord> => followPath({ scope, decisionId, batch, inFlight }, input);
  const record = tracer ? traceCall(tracer, scope, decisionId, follow) : follow();
  inFlight.ended = record;
  return record;
}

interface Passage {
  readonly scope: Scope;
  readonly decisionId: string;
  readonly batch: BatchLimits | undefined;
  readonly inFlight: CallInFlight;
}

async function followPath(passage: Passage, input: CallInput): Promise<CallRecord> {
  const { scope, decisionId, inFlight } = passage;
  const { recorder, callsInFlight } = scope.services;
  const startedMs = performance.now();
  const { filing, signal, call, failure } = await resolve(scope, input);
  const admitted: Admitted = call ? await routeAndAdmit(passage, call) : { failure, holds: [], waitedMs: 0 };
  const outcome: Outcome = admitted.failure
    ? { ending: admitted.failure, attempts: [], rule: admitted.route?.rule }
    : await answer(passage, admitted.call, admitted.route);

  const pacedMs = outcome.attempts.reduce((total, attempt) => total + attempt.pacedMs, admitted.waitedMs);
  const durationMs = Math.max(performance.now() - startedMs - pacedMs, 0);
  const record = { decisionId, owner: scope, filing, call, outcome, durationMs };

  // A store that can never be used could never take the row either.
  const isStoreOff = outcome.ending.kind === 'failed' && outcome.ending.error instanceof StoreOff;
  const row = inFlight.rewrites.reduce((each, rewrite) => rewrite(each), toRow(record));
  const recorded = isStoreOff ? Promise.resolve() : recorder.record(row);
  callsInFlight.delete(inFlight);
  // A hold must last until the balance shows the charge.
  const release = (): void => admitted.holds.forEach((hold) => void hold.release());
  if (row.actions > 0) recorded.then(release);
  else release();
  await waitUnlessAborted(recorded, signal);
  return record;
}

/** `waitedMs` is the wait for a batch's budget. */
type Admitted = { readonly holds: readonly Hold[]; readonly waitedMs: number } & (
  | { readonly call: Call; readonly route: Route; readonly failure?: undefined }
  | { readonly route?: Route | undefined; readonly failure: Failure }
);

async function routeAndAdmit({ scope, batch }: Passage, call: Call): Promise<Admitted> {
  const holds: Hold[] = [];
  let waitedMs = 0;
  let route: Route | undefined;
  try {
    route = chooseRoute(call, scope.providers, scope.policy);
    const price = dearestPrice(scope.priceOf, route);
    if (batch?.budget) {
      const queuedMs = performance.now();
      holds.push(await batch.budget.hold(price, call.signal));
      waitedMs = performance.now() - queuedMs;
    }
    holds.push(await scope.services.admission.admit(scope, price, call.signal));
    return { holds, waitedMs, call, route };
  } catch (error) {
    return { holds, waitedMs, route, failure: toFailure(error, call.signal) };
  }
}

async function answer({ scope, decisionId, batch }: Passage, call: Call, route: Route): Promise<Outcome> {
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
    return { ending, attempts, rule: fallback ? 'fallback' : route.rule, fallback };
  } catch (error) {
    return { ending: toFailure(error, call.signal), attempts: [], rule: route.rule };
  } finally {
    slot?.close();
  }
}
