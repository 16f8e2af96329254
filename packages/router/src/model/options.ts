import type { DecisionImage, Region } from '@decisions/protocol';
import type { ProviderQuestions } from '@decisions/protocol/internal';
import type { DecisionQuestions, DecisionState } from './question';

/** From least to most. */
export const LOG_STATES = ['none', 'summary', 'full'] as const;

export type LogState = (typeof LOG_STATES)[number];

/** The options that are plain JSON, and so can be part of a named decision. */
export interface DecisionSettings<Id extends string = string> {
  /** `auto`, the default, takes the first provider that fits the call. A pinned one is never switched silently. */
  readonly provider?: Id | 'auto' | undefined;
  /** A model of the chosen provider. A fallback uses its own default model. */
  readonly model?: string | undefined;
  /** Tried once if the first provider is unavailable. Default: the next that fits, or `none` when one is pinned. */
  readonly fallback?: Id | 'none' | undefined;
  /** Routes to a provider that keeps the call in this region. */
  readonly region?: Region | undefined;
  /** Routes to a provider that offers zero retention. Nothing is sent to ask for it. */
  readonly zeroRetention?: boolean | undefined;
  /** Choice and score answers below this confidence are `uncertain`. From 0 to 1; default 0.7. */
  readonly minConfidence?: number | undefined;
  /** Bounds each attempt. Clamped to 100–15,000; default 3,000. */
  readonly timeoutMs?: number | undefined;
  /**
   * Bounds the whole call: the wait for credit, every attempt and the fallback. Off by default, and with `Infinity`.
   * A batch's rows have one only if the batch's own options give it.
   */
  readonly deadlineMs?: number | undefined;
  /** Extra requests after a timeout, network fault, 429 or 5xx, once no other provider is left. 0 to 5; default 0. */
  readonly retries?: number | undefined;
  /** Also asks the fallback if the first provider has not answered by then. Off by default, and from `timeoutMs` up. */
  readonly hedgeAfterMs?: number | undefined;
  /** Reuses this agent's answers to identical calls, free of charge. Capped at 86,400; 0 is off. */
  readonly cache?: { readonly ttlSeconds: number } | undefined;
  /** How much of the state the log row keeps. Default: `summary`. */
  readonly logState?: LogState | undefined;
  /**
   * Queues calls for people to label, with their whole state: each with an uncertain or refused answer, and a random
   * `auditRate` of all (0 to 1; default 0.02). `false` switches off what a decision or the defaults set.
   */
  readonly review?: { readonly auditRate?: number | undefined } | false | undefined;
  /** Marks every answer uncertain unless a calibration holds for it. Default: `false`. */
  readonly requireCalibration?: boolean | undefined;
  /** Replaces token-shaped secrets in the state before it is sent or stored. Default: `true` for a gate, else `false`. */
  readonly maskSecrets?: boolean | undefined;
}

export const PURPOSES = ['live', 'evaluation', 'shadow'] as const;

/** Why a call was made. */
export type Purpose = (typeof PURPOSES)[number];

/** What a caller can put on a call's log row. None of it goes to a provider, or is part of a cache key. */
export interface CallTags {
  /** The person that the call is about, by an id of up to 200 characters. `logs.erase` finds rows by it. */
  readonly subject?: string | undefined;
  /** Up to 16 strings of 512 characters, under keys of up to 64. */
  readonly metadata?: Readonly<Record<string, string>> | undefined;
  /** `evaluation` marks calls that are not real traffic. They are charged all the same. Default: `live`. */
  readonly purpose?: 'live' | 'evaluation' | undefined;
}

export interface DecisionOptions<Id extends string = string> extends DecisionSettings<Id>, CallTags {
  /** Ends the whole call with the signal's own reason, free of charge and with no fallback. */
  readonly signal?: AbortSignal | undefined;
}

/** An option that is set takes the place of the decision's own. */
export interface RunOptions<Id extends string = string> extends DecisionOptions<Id> {
  readonly images?: readonly DecisionImage[] | undefined;
  /** With a name: the stored version to run. Default: the current one. */
  readonly version?: number | undefined;
  /** With a handle: runs the current stored version of its name, which must still have its questions and labels. */
  readonly stored?: boolean | undefined;
}

export interface AskOptions<Id extends string = string> extends DecisionOptions<Id> {
  /** The `decisionName` of the result and the row, so that logs and usage can tell this call from others. */
  readonly name?: string | undefined;
}

export interface DecisionRequest<Questions extends ProviderQuestions = DecisionQuestions, Id extends string = string>
  extends AskOptions<Id> {
  /** Up to 120,000 characters. */
  readonly state: DecisionState;
  /** 1 to 64. */
  readonly questions: Questions;
  /** Up to 4, of 5 MiB each. */
  readonly images?: readonly DecisionImage[] | undefined;
}
