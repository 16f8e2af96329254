import { DecisionError } from '@decisions/protocol';
import { untilAborted } from '@decisions/protocol/internal';
import { estimateCost } from './billing/price';
import type { Outcome } from './cache/answer-cache';
import { type Call, validate } from './call';
import { type TryTarget, withFallback } from './fall-back';
import { foreignText } from './foreign-text';
import { guardedAttempts } from './guarded-attempt';
import { known } from './known';
import { answeredRow, failedRow } from './log/row';
import { withCalibration } from './named/calibration';
import { present, totalInputTokens } from './present';
import type { AnyResult } from './result';
import { type Route, route } from './route';
import type { Scope } from './scope';
import { traceCall } from './tracing';
import { startTrail, type Trail } from './trail';

/** Gives a call's request. It runs inside the call, so that its failures are logged too. */
export type RequestSource = (trail: Trail) => unknown;

/** Lets a batch hold attempts back, or repeat them. */
export type Pace = (tryTarget: TryTarget) => TryTarget;

export function decide(scope: Scope, source: RequestSource, pace: Pace = (tryTarget) => tryTarget): Promise<AnyResult> {
  const { callsInFlight, tracer } = scope.services;
  const trail = startTrail();
  const call = (): Promise<AnyResult> => followPath(scope, trail, source, pace);
  const result = (tracer ? traceCall(tracer, scope, trail, call) : call()).finally(() => callsInFlight.delete(result));
  callsInFlight.add(result);
  return result;
}

/** The path of every call: validate, route, admit, cache, attempt, fall back, present, record. */
async function followPath(scope: Scope, trail: Trail, source: RequestSource, pace: Pace): Promise<AnyResult> {
  const { providers, policy, services } = scope;
  try {
    const input = source(trail);
    const call = validate(input instanceof Promise ? await input : input, policy);
    trail.call = call;
    trail.signal = call.signal;

    const plan = route(call, providers, policy);
    trail.rule = plan.rule;

    await untilAborted(services.admission.admit(scope), call.signal);
    const outcome = await services.cache(scope, call, plan, (share) =>
      withFallback(plan, trail, pace(guardedAttempts(services, call, share))),
    );

    const result = toResult(scope, trail, call, plan, outcome);
    await services.recorder.record(answeredRow(scope, call, result));
    return result;
  } catch (error) {
    const failure = trail.signal?.aborted && error === trail.signal.reason ? undefined : withId(error, trail);
    if (!isStoreOff(failure)) await services.recorder.record(failedRow(scope, trail, failure));
    throw failure ?? error;
  }
}

function toResult(
  { services }: Scope,
  trail: Trail,
  call: Call,
  plan: Route,
  { answered, cached }: Outcome,
): AnyResult {
  const { target, response, fallback } = answered;
  const price = services.priceOf(target.provider);
  const answers = present(call, response);
  const answerer = { provider: target.provider.id, model: response.model, minConfidence: call.minConfidence };
  return known({
    answers: trail.calibration ? withCalibration(answers, trail.calibration, answerer) : answers,
    provider: target.provider.id,
    model: response.model,
    rule: fallback ? 'fallback' : plan.rule,
    fallback: fallback && { ...fallback },
    usage: known({ inputTokens: cached ? 0 : totalInputTokens(response.usage) }),
    actions: cached ? 0 : price.actions,
    costUsd: cached ? 0 : estimateCost(price, answered),
    durationMs: performance.now() - trail.startedMs,
    cached,
    decisionId: trail.decisionId,
    requestId: response.id,
    decisionName: trail.decisionName,
    decisionVersion: trail.decisionVersion,
  });
}

function withId(error: unknown, { decisionId }: Trail): DecisionError {
  if (error instanceof DecisionError) return new DecisionError(error.code, error.message, { ...error, decisionId });
  // Only the caller's own getters and toJSON methods can throw anything else.
  return new DecisionError('decision_invalid', `The request could not be read: ${foreignText(error)}`, { decisionId });
}

/** A store that can never open could never take the row either. */
function isStoreOff(failure: DecisionError | undefined): boolean {
  return failure?.code === 'decision_disabled' && failure.provider === undefined;
}
