import { type DecisionRequest, parseRequest } from '@decisions/protocol';
import { parseInput } from '@decisions/protocol/internal';
import { checkInputLimits, checkQuestionLimits, stateSize } from './limits';
import { type DecisionSettings, type LogState, requestSchema } from './options';
import { checkSettings, type DecisionPolicy, lesserLogState } from './policy';

export const DEFAULT_MIN_CONFIDENCE = 0.7;
const DEFAULT_TIMEOUT_MS = 3000;
const MIN_TIMEOUT_MS = 100;
const MAX_TIMEOUT_MS = 15_000;
const MAX_TTL_SECONDS = 86_400;

/** A request that has been checked and copied, with its defaults and clamps applied. */
export interface Call {
  readonly request: DecisionRequest;
  readonly routing: Pick<DecisionSettings, 'provider' | 'model' | 'fallback' | 'region' | 'zeroRetention'>;
  readonly stateSize: number;
  readonly minConfidence: number;
  readonly timeoutMs: number;
  /** 0 when the call is not cacheable. */
  readonly ttlMs: number;
  readonly logState: LogState;
  readonly signal: AbortSignal | undefined;
}

export function validate(input: unknown, policy: DecisionPolicy): Call {
  const fields = parseInput(requestSchema, input);
  const request = parseRequest({ state: fields.state, questions: fields.questions, images: fields.images });
  const size = stateSize(request.state);
  checkQuestionLimits(request.questions);
  checkInputLimits(size, request.images);
  checkSettings(fields, policy);
  return {
    request,
    routing: fields,
    stateSize: size,
    minConfidence: fields.minConfidence ?? DEFAULT_MIN_CONFIDENCE,
    timeoutMs: Math.min(Math.max(fields.timeoutMs ?? DEFAULT_TIMEOUT_MS, MIN_TIMEOUT_MS), MAX_TIMEOUT_MS),
    ttlMs: Math.ceil(Math.min(fields.cache?.ttlSeconds ?? 0, MAX_TTL_SECONDS) * 1000),
    logState: lesserLogState(fields.logState ?? 'summary', policy.logState),
    signal: fields.signal,
  };
}
