import type { ProviderRequest } from '@decisions/protocol';
import type { Gate } from './gate';
import type { DecisionSettings, LogState, RunOptions } from './options';
import type { DecisionPolicy } from './policy';
import type { AnyProvider, PriceList, Privacy } from './providers';
import type { Calibration, LevelCalibration } from './stored/calibration';
import type { FoundDefinition } from './stored/definition';

export const DEFAULT_MIN_CONFIDENCE = 0.7;
export const MAX_TIMEOUT_MS = 15_000;
export const MAX_TTL_MS = 86_400_000;

/** What a client sets for all of its calls. */
export interface RequestRules {
  readonly providers: readonly AnyProvider[];
  readonly priceOf: PriceList;
  readonly defaults: DecisionSettings | undefined;
  readonly policy: DecisionPolicy;
  readonly maxOptions: number;
}

/** A model that a layer of options names. It means nothing to another provider, so an inherited one says whose it is. */
export interface WantedModel {
  readonly model: string;
  /** Provider ids. Absent: whichever provider the call goes to, which must then offer it. */
  readonly onlyFor?: readonly string[] | undefined;
}

/** A request that has been checked and copied, with its defaults, clamps and policy applied. */
export interface Call {
  readonly request: ProviderRequest;
  readonly stateSize: number;
  /** The options that the caller gave, without the decision's or the client's. */
  readonly given: RunOptions;
  /** Present when a stored version is run. */
  readonly stored: FoundDefinition | undefined;
  readonly routing: Pick<DecisionSettings, 'provider' | 'fallback' | 'region' | 'zeroRetention'>;
  /** The first that suits the chosen provider is used. */
  readonly models: readonly WantedModel[];
  /** What a pinned provider must still meet. */
  readonly binding: Privacy;
  readonly timeoutMs: number;
  readonly deadlineMs: number | undefined;
  readonly retries: number;
  /** Absent when the call does not hedge. */
  readonly hedgeAfterMs: number | undefined;
  /** Aborts when the caller does, or the deadline passes. */
  readonly signal: AbortSignal | undefined;
  /** 0 when the call is not cacheable. */
  readonly ttlMs: number;
  readonly minConfidence: number;
  /** Present for a decision that has been calibrated, even if none of it holds any longer. */
  readonly calibration: readonly Calibration[] | undefined;
  readonly levelCalibration: readonly LevelCalibration[] | undefined;
  readonly requireCalibration: boolean;
  readonly logState: LogState;
  readonly masksSecrets: boolean;
  /** Absent when the call is not to be queued for review. */
  readonly review: { readonly auditRate: number } | undefined;
  readonly gate: Gate | undefined;
}
