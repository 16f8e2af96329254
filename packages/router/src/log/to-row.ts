import { contentText } from '@decisions/protocol';
import { invalidFieldOf, isRecord, mapMembers, withoutUndefined } from '@decisions/protocol/internal';
import type { CallRecord, Failure, Success } from '../call/record';
import type { Call } from '../request/call';
import { gateVerdict } from '../request/gate';
import { maskSecrets } from '../request/mask-secrets';
import type { DecisionQuestions } from '../request/question';
import { wordingOfEach } from '../request/wording';
import type { AnyAnswer } from '../result/answer';
import { describeAttempt } from '../result/describe-attempt';
import { choicesNotShown } from '../review/choices';
import { reasonToReview } from '../review/queue';
import type { LoggedError, LoggedState, LogRow, Sample } from './row';

const MAX_STATE_CHARACTERS = 8000;
const MAX_KEYS = 100;
const MAX_KEY_CHARACTERS = 100;

/** Built field by field: a store in memory keeps thousands, and copying this many in a loop makes each a slow hash table. */
export function toRow({ decisionId, owner, filing, call, outcome, draw, durationMs }: CallRecord): LogRow {
  const { ending } = outcome;
  const success = ending.kind === 'answered' ? ending : undefined;
  const row: { -readonly [Field in keyof LogRow]: LogRow[Field] } = {
    decisionId,
    at: isoNow(),
    org: owner.org,
    agent: owner.agent,
    purpose: filing.purpose ?? 'live',
    actions: success?.actions ?? 0,
    cached: success?.cached ?? false,
    durationMs,
    attempts: outcome.attempts.map(describeAttempt),
  };
  if (filing.decisionName) row.decisionName = filing.decisionName;
  if (filing.decisionVersion) row.decisionVersion = filing.decisionVersion;
  if (filing.sharedDefinition) row.sharedDefinition = true;
  if (filing.subject) row.subject = filing.subject;
  if (filing.metadata) {
    const isMasked = call?.masksSecrets ?? filing.isGated;
    row.metadata = isMasked ? (maskSecrets(filing.metadata) as Record<string, string>) : filing.metadata;
  }
  if (outcome.rule) row.rule = outcome.rule;
  if (outcome.fallback) row.fallback = { ...outcome.fallback };
  if (ending.kind === 'answered') {
    row.provider = ending.provider;
    row.answers = copyAnswers(ending.answers);
    if (ending.model !== undefined) row.model = ending.model;
    if (ending.inputTokens !== undefined) row.inputTokens = ending.inputTokens;
    if (ending.costUsd !== undefined) row.costUsd = ending.costUsd;
    if (ending.thresholds) row.thresholds = ending.thresholds;
    if (outcome.cacheKey) row.cacheKey = outcome.cacheKey;
    if (ending.cachedFrom) row.cachedFrom = ending.cachedFrom;
  } else {
    row.error = loggedError(ending);
    if (ending.kind === 'failed' && ending.error.provider) row.provider = ending.error.provider;
  }
  if (!call) return row;

  row.wording = wordingOfEach(call.request.questions);
  if (call.logState !== 'none') row.state = loggedState(call);
  const choices = choicesNotShown(call.request.questions, success?.answers);
  if (choices) row.choices = choices;
  if (call.gate) row.gate = { ...call.gate, verdict: gateVerdict(call.gate, success?.answers) };
  const review = success && call.review && reasonToReview(success.answers, draw < call.review.auditRate);
  if (review) {
    row.review = review;
    row.sample = sampleOf(call, success);
  }
  return row;
}

function sampleOf({ request: { state, questions, images } }: Call, { source }: Success): Sample {
  return withoutUndefined({
    state,
    questions: questions as DecisionQuestions,
    images: images?.length || undefined,
    source,
  });
}

let lastTime = { ms: 0, iso: '' };

/** Formatting a date is slow, and under load many rows share a millisecond. */
function isoNow(): string {
  const ms = Date.now();
  if (ms !== lastTime.ms || !lastTime.iso) lastTime = { ms, iso: new Date(ms).toISOString() };
  return lastTime.iso;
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

function loggedState({ logState, request: { state, images }, stateSize: size }: Call): LoggedState {
  if (logState === 'full') {
    const text = contentText(state);
    const kept = { size, text: cut(text, MAX_STATE_CHARACTERS), truncated: text.length > MAX_STATE_CHARACTERS };
    return images?.length ? { ...kept, images: images.length } : kept;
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
