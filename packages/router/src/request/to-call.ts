import { parseAsked, type RequestParts } from '@decisions/protocol/internal';
import { type Call, DEFAULT_MIN_CONFIDENCE, MAX_TIMEOUT_MS, MAX_TTL_MS, type RequestRules } from '../model/call';
import { fromCaller } from '../model/faults';
import type { GateSettings } from '../model/gate';
import type { RunOptions } from '../model/options';
import { type DecisionPolicy, forbidden, lesserLogState } from '../model/policy';
import { stateSize } from '../model/state-size';
import type { DecisionDefinition, FoundDefinition } from '../model/stored/definition';
import { gateOf } from './cut-offs';
import { mergeLayers } from './layers';
import { checkBeforeCopying, checkQuestionLimits, checkStateSize } from './limits';
import { maskSecrets } from './secrets/mask-secrets';

const DEFAULT_AUDIT_RATE = 0.02;
const DEFAULT_TIMEOUT_MS = 3000;
const MIN_TIMEOUT_MS = 100;

/** What is asked about what. Only `given` and `decision` have been checked. */
export interface Asked extends RequestParts {
  readonly given: RunOptions;
  readonly decision?: DecisionDefinition | undefined;
  readonly stored?: FoundDefinition | undefined;
  /** Present when `createGate` makes the call. */
  readonly gate?: GateSettings | undefined;
}

export function toCall({ providers, defaults, policy, maxOptions }: RequestRules, asked: Asked): Call {
  const { given, decision, stored } = asked;
  const parsed = fromCaller(() => parseAsked(asked, checkBeforeCopying));
  const size = stateSize(parsed.state);
  checkQuestionLimits(parsed.questions, maxOptions);
  checkStateSize(size);
  checkAgainstPolicy(given, policy);

  const gate = gateOf(decision, asked.gate);
  const { options, models, binding } = mergeLayers([defaults, decision, given], providers);
  const { review, hedgeAfterMs, maskSecrets: masksSecrets = gate !== undefined } = options;
  const request = masksSecrets ? parseAsked({ ...parsed, state: maskSecrets(parsed.state) }) : parsed;
  const timeoutMs = Math.min(Math.max(options.timeoutMs ?? DEFAULT_TIMEOUT_MS, MIN_TIMEOUT_MS), MAX_TIMEOUT_MS);
  const isReviewed = review && given.purpose !== 'evaluation' && allowsReview(policy);
  return {
    request,
    stateSize: masksSecrets ? stateSize(request.state) : size,
    given,
    stored,
    routing: options,
    models,
    binding,
    timeoutMs,
    deadlineMs: options.deadlineMs,
    retries: options.retries ?? 0,
    hedgeAfterMs: hedgeAfterMs !== undefined && hedgeAfterMs < timeoutMs ? hedgeAfterMs : undefined,
    signal: given.signal,
    ttlMs: Math.ceil(Math.min((options.cache?.ttlSeconds ?? 0) * 1000, MAX_TTL_MS)),
    minConfidence: options.minConfidence ?? DEFAULT_MIN_CONFIDENCE,
    calibration: decision?.calibration,
    levelCalibration: decision?.levelCalibration,
    requireCalibration: options.requireCalibration ?? false,
    logState: lesserLogState(options.logState ?? 'summary', policy.logState),
    masksSecrets,
    review: isReviewed ? { auditRate: review.auditRate ?? DEFAULT_AUDIT_RATE } : undefined,
    gate,
  };
}

/** Refuses a call that itself asks for what the policy forbids. What it only inherits gives way to the policy. */
function checkAgainstPolicy({ zeroRetention, logState, review, purpose }: RunOptions, policy: DecisionPolicy): void {
  if (zeroRetention === false && policy.zeroRetention) throw forbidden('zeroRetention cannot be switched off');
  if (logState && lesserLogState(logState, policy.logState) !== logState) {
    throw forbidden(`logState may be at most "${policy.logState}"`);
  }
  if (review && purpose !== 'evaluation' && !allowsReview(policy)) {
    throw forbidden(`review keeps whole states, and logState may be at most "${policy.logState}"`);
  }
}

function allowsReview({ logState = 'full' }: DecisionPolicy): boolean {
  return logState === 'full';
}
