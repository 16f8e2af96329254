import type { DecisionError, RoutingRule } from '@decisions/protocol';
import { addContext, withoutUndefined } from '@decisions/protocol/internal';
import type { AnyResult } from './answer';
import { describeAttempt } from './attempt';
import type { CallRecord, Success } from './record';

/** What the caller of `ask` or `run` gets: the result, or a throw of the error or of the caller's own reason. */
export function resultOrThrow(record: CallRecord): AnyResult {
  const { ending } = record.outcome;
  if (ending.kind === 'answered') return toResult(record, ending);
  if (ending.kind === 'aborted') throw ending.reason;
  // The caller may have aborted while the row was being written.
  record.call?.given.signal?.throwIfAborted();
  throw toError(record, ending.error);
}

export function toResult({ decisionId, tags, outcome, durationMs }: CallRecord, success: Success): AnyResult {
  return withoutUndefined({
    answers: success.answers,
    provider: success.provider,
    model: success.model,
    rule: outcome.rule as RoutingRule,
    fallback: outcome.fallback && { ...outcome.fallback },
    attempts: outcome.attempts.map(describeAttempt),
    usage: withoutUndefined({ inputTokens: success.inputTokens }),
    actions: success.actions,
    costUsd: outcome.costUsd,
    durationMs,
    cached: success.cachedFrom !== undefined,
    decisionId,
    requestId: success.requestId,
    decisionName: tags.decisionName,
    decisionVersion: tags.decisionVersion,
    gate: success.gate && { verdict: success.gate.verdict, because: [...success.gate.because] },
  });
}

export function toError({ decisionId, outcome }: CallRecord, error: DecisionError): DecisionError {
  return addContext(error, { decisionId, attempts: outcome.attempts.map(describeAttempt) });
}
