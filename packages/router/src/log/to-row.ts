import { contentText } from '@decisions/protocol';
import { invalidFieldOf, isRecord, mapMembers, withoutUndefined } from '@decisions/protocol/internal';
import type { CallRecord, Failure, Success } from '../call/record';
import type { Call } from '../request/call';
import { wordingOf } from '../request/wording';
import type { AnyAnswer } from '../result/answer';
import { describeAttempt } from '../result/describe-attempt';
import type { LoggedError, LoggedState, LogRow } from './row';

const MAX_STATE_CHARACTERS = 8000;
const MAX_KEYS = 100;
const MAX_KEY_CHARACTERS = 100;

export function toRow({ decisionId, owner, filing, call, outcome, durationMs }: CallRecord): LogRow {
  const { ending } = outcome;
  const success = ending.kind === 'answered' ? ending : undefined;
  return withoutUndefined({
    decisionId,
    at: new Date().toISOString(),
    org: owner.org,
    agent: owner.agent,
    decisionName: filing.decisionName,
    decisionVersion: filing.decisionVersion,
    sharedDefinition: filing.sharedDefinition,
    purpose: filing.purpose ?? 'live',
    subject: filing.subject,
    metadata: filing.metadata,
    wording: call && mapMembers(call.request.questions, wordingOf),
    provider: ending.kind === 'failed' ? ending.error.provider : success?.provider,
    model: success?.model,
    rule: outcome.rule,
    answers: success && copyAnswers(success.answers),
    inputTokens: success?.inputTokens,
    costUsd: success?.costUsd,
    actions: success?.actions ?? 0,
    cached: success?.cached ?? false,
    cachedFrom: success?.cachedFrom,
    fallback: outcome.fallback && { ...outcome.fallback },
    attempts: outcome.attempts.map(describeAttempt),
    durationMs,
    error: ending.kind === 'answered' ? undefined : loggedError(ending),
    state: call && loggedState(call),
  });
}

function loggedError(failure: Failure): LoggedError {
  if (failure.kind === 'aborted') return { code: 'aborted', message: 'The caller ended the call.' };
  const { code, message, reason, upstreamStatus } = failure.error;
  // The path to a value that JSON cannot carry is made of the state's own keys.
  const [field, key] = invalidFieldOf(failure.error) ?? [];
  const namesStateKeys = field === 'state' && key !== undefined;
  return withoutUndefined({
    code,
    message: namesStateKeys ? 'state holds a value that is not JSON.' : message,
    reason,
    upstreamStatus,
  });
}

// A row can wait in memory for long, and the caller is free to change the result meanwhile.
function copyAnswers(answers: Success['answers']): Record<string, AnyAnswer> {
  return mapMembers(answers, (answer) =>
    'probabilities' in answer ? { ...answer, probabilities: { ...answer.probabilities } } : { ...answer },
  );
}

function loggedState({ logState, request: { state }, stateSize: size }: Call): LoggedState | undefined {
  if (logState === 'none') return undefined;
  if (logState === 'full') {
    const text = contentText(state);
    return { size, text: cut(text, MAX_STATE_CHARACTERS), truncated: text.length > MAX_STATE_CHARACTERS };
  }
  if (!isRecord(state)) return { size };
  return {
    size,
    keys: Object.keys(state)
      .slice(0, MAX_KEYS)
      .map((key) => cut(key, MAX_KEY_CHARACTERS)),
  };
}

function cut(text: string, length: number): string {
  if (text.length <= length) return text;
  // A bare slice would keep the whole original alive, and could end inside a surrogate pair.
  return structuredClone(text.slice(0, length).replace(/[\uD800-\uDBFF]$/, ''));
}
