// The path of every call: resolve, route, admit, cache, execute, present, record.

import { waitUnlessAborted } from '@decisions/protocol/internal';
import type { Scope } from '../client/scope';
import { type CallInFlight, rewritten } from '../client/services';
import { dearestPrice } from '../ledger/price';
import type { Hold } from '../ledger/purse';
import { toRow } from '../log/to-row';
import type { Call } from '../request/call';
import { type CallInput, resolve } from '../request/resolve';
import { chooseRoute, type Route } from '../routing/route';
import { offerShadow } from '../shadow/run-shadow';
import { preciseNow } from '../store/erasures';
import { lacks, StoreOff } from '../store/outage';
import { traceCall } from '../telemetry/tracing';
import { answer, type BatchLimits, type Passage } from './answer';
import { newDecisionId } from './decision-id';
import type { CallRecord, Failure, Outcome } from './record';
import { toFailure } from './to-failure';

/** Makes one call and records it. A failure is part of the record, so this never rejects. */
export function decide(scope: Scope, input: CallInput, batch?: BatchLimits): Promise<CallRecord> {
  const { callsInFlight, tracer } = scope.services;
  const decisionId = newDecisionId(Date.now());
  const inFlight: CallInFlight = { rewrites: [] };
  callsInFlight.add(inFlight);
  const follow = (): Promise<CallRecord> => followPath({ scope, decisionId, batch }, inFlight, input);
  const record = tracer ? traceCall(tracer, scope, decisionId, follow) : follow();
  inFlight.ended = record;
  return record;
}

async function followPath(passage: Passage, inFlight: CallInFlight, input: CallInput): Promise<CallRecord> {
  const { scope, decisionId } = passage;
  const { recorder, callsInFlight, tellOfLapse } = scope.services;
  const startedMs = performance.now();
  const askedAtMs = preciseNow();
  const { filing, signal, call, shadow, failure } = await resolve(scope, input);
  const admitted: Admitted = call ? await routeAndAdmit(passage, call) : { failure, holds: [], waitedMs: 0 };
  const outcome: Outcome = admitted.failure
    ? { ending: admitted.failure, attempts: [], rule: admitted.route?.rule }
    : await answer(passage, admitted.call, admitted.route);

  const pacedMs = outcome.attempts.reduce((total, attempt) => total + attempt.pacedMs, admitted.waitedMs);
  const durationMs = Math.max(performance.now() - startedMs - pacedMs, 0);
  const record = {
    decisionId,
    owner: scope,
    filing,
    call,
    outcome,
    draw: call?.review || shadow ? Math.random() : 1,
    durationMs,
  };

  // A store that can never be used could never take the row either.
  const isStoreOff = outcome.ending.kind === 'failed' && outcome.ending.error instanceof StoreOff;
  const row = rewritten(inFlight, toRow(record));
  tellOfLapse(row);
  const recorded = isStoreOff ? Promise.resolve() : recorder.record(row, askedAtMs);
  // A hold must last until the balance shows the charge.
  const release = (): void => admitted.holds.forEach((hold) => void hold.release());
  if (row.actions > 0) recorded.then(release);
  else release();
  await waitUnlessAborted(recorded, signal);
  if (shadow && record.draw < shadow.share) offerShadow(scope, shadow, call, rewritten(inFlight, row), askedAtMs);
  callsInFlight.delete(inFlight);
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
    if (call.review && !scope.services.store.readReviews) throw lacks('readReviews', 'review');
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
