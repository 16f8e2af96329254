import { type DecisionRequest, parseRequest } from '@decisions/protocol';
import type { Calibration } from '../named/calibration';
import { checkInputLimits, checkQuestionLimits, stateSize } from './limits';
import type { DecisionOptions, DecisionSettings, LogState } from './options';
import { checkSettings, type DecisionPolicy, lesserLogState } from './policy';

export const DEFAULT_MIN_CONFIDENCE = 0.7;
const DEFAULT_TIMEOUT_MS = 3000;
const MIN_TIMEOUT_MS = 100;
export const MAX_TIMEOUT_MS = 15_000;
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
  /** Present for a decision that has been calibrated, even if none of it holds any longer. */
  readonly calibration?: readonly Calibration[];
}

/** Which decision a call ran. It is known, and logged, even when the rest of the call is not valid. */
export interface Naming {
  readonly decisionName?: string | undefined;
  readonly decisionVersion?: number | undefined;
}

/** Options that have been checked, and the input that has not. */
interface CallFields extends DecisionOptions {
  readonly state?: unknown;
  readonly questions?: unknown;
  readonly images?: unknown;
}

export function toCall(fields: CallFields, policy: DecisionPolicy): Call {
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
