import type { DecisionRequest } from '@decisions/protocol';
import { parseAsked } from '@decisions/protocol/internal';
import type { Calibration } from '../named/calibration';
import type { Privacy } from '../routing/providers';
import type { CutOffs } from './gate';
import type { MergedOptions, WantedModel } from './layers';
import { checkInputLimits, checkQuestionLimits, stateSize } from './limits';
import { maskSecrets } from './mask-secrets';
import type { DecisionSettings, LogState } from './options';
import { checkSettings, type DecisionPolicy, lesserLogState } from './policy';

export const DEFAULT_MIN_CONFIDENCE = 0.7;
const DEFAULT_AUDIT_RATE = 0.02;
const DEFAULT_TIMEOUT_MS = 3000;
const MIN_TIMEOUT_MS = 100;
export const MAX_TIMEOUT_MS = 15_000;
export const MAX_TTL_SECONDS = 86_400;

/** A request that has been checked and copied, with its defaults and clamps applied. */
export interface Call {
  readonly request: DecisionRequest;
  readonly routing: Pick<DecisionSettings, 'provider' | 'fallback' | 'region' | 'zeroRetention'>;
  readonly models: readonly WantedModel[];
  /** What a pinned provider must still meet. */
  readonly binding: Privacy;
  readonly subject: string | undefined;
  readonly masksSecrets: boolean;
  readonly stateSize: number;
  readonly minConfidence: number;
  readonly timeoutMs: number;
  readonly retries: number;
  /** Absent when the call does not hedge. */
  readonly hedgeAfterMs: number | undefined;
  /** 0 when the call is not cacheable. */
  readonly ttlMs: number;
  readonly logState: LogState;
  readonly signal: AbortSignal | undefined;
  /** Present for a decision that has been calibrated, even if none of it holds any longer. */
  readonly calibration?: readonly Calibration[] | undefined;
  readonly requireCalibration: boolean;
  /** Absent when the call is not to be queued for review. */
  readonly review: { readonly auditRate: number } | undefined;
  /** Present when a gate makes the call. */
  readonly gate?: CutOffs | undefined;
}

/** What is asked about what. It has not been checked yet. */
export interface Input {
  readonly state?: unknown;
  readonly questions?: unknown;
  readonly images?: unknown;
  readonly isGated?: boolean | undefined;
}

interface Bounds {
  readonly policy: DecisionPolicy;
  readonly maxOptions: number;
}

export function toCall(
  input: Input,
  { options, models, binding }: MergedOptions,
  { policy, maxOptions }: Bounds,
): Call {
  const given = parseAsked(input);
  const size = stateSize(given.state);
  checkQuestionLimits(given.questions, maxOptions);
  checkInputLimits(size, given.images);
  const masksSecrets = options.maskSecrets ?? input.isGated ?? false;
  const request = masksSecrets ? parseAsked({ ...given, state: maskSecrets(given.state) }) : given;
  const review = options.purpose === 'evaluation' ? undefined : options.review;
  checkSettings({ zeroRetention: options.zeroRetention, logState: options.logState, review }, policy);
  const { hedgeAfterMs } = options;
  const timeoutMs = Math.min(Math.max(options.timeoutMs ?? DEFAULT_TIMEOUT_MS, MIN_TIMEOUT_MS), MAX_TIMEOUT_MS);
  return {
    request,
    routing: options,
    models,
    binding,
    subject: options.subject,
    masksSecrets,
    stateSize: masksSecrets ? stateSize(request.state) : size,
    minConfidence: options.minConfidence ?? DEFAULT_MIN_CONFIDENCE,
    timeoutMs,
    retries: options.retries ?? 0,
    hedgeAfterMs: hedgeAfterMs !== undefined && hedgeAfterMs < timeoutMs ? hedgeAfterMs : undefined,
    ttlMs: Math.ceil(Math.min(options.cache?.ttlSeconds ?? 0, MAX_TTL_SECONDS) * 1000),
    logState: lesserLogState(options.logState ?? 'summary', policy.logState),
    signal: options.signal,
    requireCalibration: options.requireCalibration ?? false,
    review: review ? { auditRate: review.auditRate ?? DEFAULT_AUDIT_RATE } : undefined,
  };
}
