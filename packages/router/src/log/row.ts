import { contentText, type DecisionError, type DecisionErrorCode, type FailureReason } from '@decisions/protocol';
import { isRecord, mapMembers } from '@decisions/protocol/internal';
import type { AnyAnswer } from '../answer';
import type { Call } from '../call';
import { known } from '../known';
import type { AnyResult, Fallback, RoutingRule } from '../result';
import type { Owner } from '../store/port';
import type { Trail } from '../trail';

const MAX_STATE_CHARACTERS = 8000;
const MAX_KEYS = 100;
const MAX_KEY_CHARACTERS = 100;

/** What a row keeps of the state. Images are never kept. */
export interface LoggedState {
  /** In characters. */
  readonly size: number;
  /** With `summary`, the first 100 top-level keys of an object. */
  readonly keys?: readonly string[];
  /** With `full`, the first 8,000 characters as sent, with no redaction. */
  readonly text?: string;
  readonly truncated?: boolean;
}

export interface LoggedError {
  /** `aborted` when the caller's signal ended the call. */
  readonly code: DecisionErrorCode | 'aborted';
  readonly message: string;
  readonly reason?: FailureReason;
  readonly upstreamStatus?: number;
}

/** One call. Fields that the result also has mean the same, and what is unknown is absent. */
export interface LogRow {
  readonly decisionId: string;
  /** When the call ended, in ISO 8601. */
  readonly at: string;
  readonly org: string;
  readonly agent: string;
  readonly decisionName?: string;
  readonly decisionVersion?: number;
  readonly provider?: string;
  readonly model?: string;
  readonly rule?: RoutingRule;
  readonly answers?: Readonly<Record<string, AnyAnswer>>;
  readonly inputTokens?: number;
  readonly costUsd?: number;
  readonly actions: number;
  readonly cached: boolean;
  readonly fallback?: Fallback;
  readonly durationMs: number;
  readonly error?: LoggedError;
  readonly state?: LoggedState;
}

export function answeredRow({ org, agent }: Owner, call: Call, result: AnyResult): LogRow {
  return known({
    decisionId: result.decisionId,
    at: new Date().toISOString(),
    org,
    agent,
    decisionName: result.decisionName,
    decisionVersion: result.decisionVersion,
    provider: result.provider,
    model: result.model,
    rule: result.rule,
    answers: copyAnswers(result.answers),
    inputTokens: result.usage.inputTokens,
    costUsd: result.costUsd,
    actions: result.actions,
    cached: result.cached,
    fallback: result.fallback && { ...result.fallback },
    durationMs: result.durationMs,
    state: loggedState(call),
  });
}

export function failedRow({ org, agent }: Owner, trail: Trail, error: DecisionError | undefined): LogRow {
  return known({
    decisionId: trail.decisionId,
    at: new Date().toISOString(),
    org,
    agent,
    decisionName: trail.decisionName,
    decisionVersion: trail.decisionVersion,
    provider: error?.provider,
    rule: trail.fallback ? 'fallback' : trail.rule,
    actions: 0,
    cached: false,
    fallback: trail.fallback,
    durationMs: performance.now() - trail.startedMs,
    error: error
      ? known({
          code: error.code,
          message: loggedMessage(error),
          reason: error.reason,
          upstreamStatus: error.upstreamStatus,
        })
      : { code: 'aborted', message: 'The caller ended the call.' },
    state: trail.call && loggedState(trail.call),
  });
}

/** The path to a value that JSON cannot carry is made of the state's own keys. */
function loggedMessage({ code, message }: DecisionError): string {
  return code === 'decision_invalid' && /^state[.[]/.test(message) ? 'state holds a value that is not JSON.' : message;
}

// A row can wait in memory for long, and the caller is free to change the result meanwhile.
function copyAnswers(answers: AnyResult['answers']): Record<string, AnyAnswer> {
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
