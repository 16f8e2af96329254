import { contentText } from '@decisions/protocol';
import { invalidFieldOf, isRecord, mapMembers, withoutUndefined } from '@decisions/protocol/internal';
import type { AnyAnswer } from './answer';
import { describeAttempt } from './attempt';
import type { Call } from './call';
import { choicesNotShown } from './choices';
import { wordingOfEach } from './digest';
import type { Judgement } from './gate';
import { type CallRecord, type Failure, isAudit, type Success } from './record';
import { reasonToReview } from './review-queue';
import type { LoggedError, LoggedGate, LoggedState, LogRow, Sample } from './stored/row';
import { isoNow } from './stored/row-time';

const MAX_STATE_CHARACTERS = 8000;
const MAX_KEYS = 100;
const MAX_KEY_CHARACTERS = 100;

/** Built field by field: a store in memory keeps thousands, and copying this many in a loop makes each a slow hash table. */
export function toRow(record: CallRecord): LogRow {
  const { decisionId, owner, tags, call, outcome, durationMs } = record;
  const { ending } = outcome;
  const success = ending.kind === 'answered' ? ending : undefined;
  const row: { -readonly [Field in keyof LogRow]: LogRow[Field] } = {
    decisionId,
    at: isoNow(),
    org: owner.org,
    agent: owner.agent,
    purpose: tags.purpose ?? 'live',
    actions: success?.actions ?? 0,
    cached: success?.cachedFrom !== undefined,
    durationMs,
    attempts: outcome.attempts.map(describeAttempt),
  };
  if (tags.decisionName) row.decisionName = tags.decisionName;
  if (tags.decisionVersion) row.decisionVersion = tags.decisionVersion;
  if (tags.sharedDefinition) row.sharedDefinition = true;
  if (tags.subject) row.subject = tags.subject;
  if (tags.metadata) row.metadata = tags.metadata;
  if (tags.shadowOf) row.shadowOf = tags.shadowOf;
  if (tags.live) row.live = tags.live;
  if (outcome.costUsd !== undefined) row.costUsd = outcome.costUsd;
  if (outcome.estimatedUsd) row.estimatedUsd = outcome.estimatedUsd;
  if (outcome.rule) row.rule = outcome.rule;
  if (outcome.fallback) row.fallback = { ...outcome.fallback };
  if (ending.kind === 'answered') {
    row.provider = ending.provider;
    row.answers = copyAnswers(ending.answers);
    if (ending.model !== undefined) row.model = ending.model;
    if (ending.inputTokens !== undefined) row.inputTokens = ending.inputTokens;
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
  if (call.gate) row.gate = loggedGate(success?.gate ?? { verdict: 'ask', because: [], cutOffs: call.gate.cutOffs });
  if (success && call.review) row.auditRate = call.review.auditRate;
  const review = success && call.review && reasonToReview(success, isAudit(record));
  if (review) {
    row.review = review;
    const { state, questions, images } = call.request;
    const { source, readsNamedPart } = success;
    row.sample = withoutUndefined({
      state,
      questions,
      images: images?.length || undefined,
      source,
      readsNamedPart,
    }) as Sample;
  }
  return row;
}

function loggedGate(judgement: Judgement): LoggedGate {
  const [only, ...others] = Object.values(judgement.cutOffs);
  return only && others.length === 0
    ? { allowBelow: only.allowBelow, denyAbove: only.denyAbove, ...judgement }
    : judgement;
}

function loggedError(failure: Failure): LoggedError {
  if (failure.kind === 'aborted') return { code: 'aborted', message: 'The caller ended the call.' };
  const { code, message, reason, upstreamStatus } = failure.error;
  // The path to a value that JSON cannot carry is made of the state's own keys.
  const [field, key] = invalidFieldOf(failure.error) ?? [];
  const namesStateKeys = field === 'state' && key !== undefined;
  const shown = namesStateKeys ? 'state holds a value that is not JSON.' : message;
  return withoutUndefined({ code, message: shown, reason, upstreamStatus });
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
  const keys = Object.keys(state).slice(0, MAX_KEYS);
  return { size, keys: keys.map((key) => cut(key, MAX_KEY_CHARACTERS)) };
}

function cut(text: string, length: number): string {
  if (text.length <= length) return text;
  // A bare slice would keep the whole original alive, and could end inside a surrogate pair.
  return structuredClone(text.slice(0, length).replace(/[\uD800-\uDBFF]$/, ''));
}
