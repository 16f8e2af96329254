import type { DecisionAttempt } from './attempt';
import type { ClientAnswer } from './client-answer';
import type { FailureReason } from './failure-reason';
import type { ProviderQuestions } from './question';

/** Why a provider was chosen. */
export type RoutingRule = 'default' | 'pinned' | 'images' | 'region' | 'zero_retention' | 'fallback';

export interface Fallback<Id extends string = string> {
  /** The provider that could not answer. */
  readonly from: Id;
  readonly reason: FailureReason;
}

export type GateVerdict = 'allow' | 'ask' | 'deny';

/** What a gate made of a call's answers. */
export interface GateOutcome<QuestionId extends string = string> {
  /** The worst of its questions' verdicts. */
  readonly verdict: GateVerdict;
  /** The questions that gave that verdict. Empty for `allow`, and for a call that failed. */
  readonly because: readonly QuestionId[];
}

/** What the SDK's `ask` and `run` return. */
export interface DecisionResult<
  Questions extends ProviderQuestions = ProviderQuestions,
  Id extends string = string,
  Booleans extends boolean = false,
> {
  readonly answers: { readonly [Key in keyof Questions]: ClientAnswer<Questions[Key], Booleans> };
  readonly provider: Id;
  /** The model that answered, as the provider named it. Absent when not reported. */
  readonly model?: string;
  readonly rule: RoutingRule;
  /** Present when the first provider failed and another one answered. */
  readonly fallback?: Fallback<Id>;
  /** What each provider did, in order. Empty when the answers were read from the cache. */
  readonly attempts: readonly DecisionAttempt<Id>[];
  readonly usage: {
    /** All input, whether or not the provider had it cached. 0 on a cache hit; absent when not reported. */
    readonly inputTokens?: number;
  };
  /** What the call was charged. */
  readonly actions: number;
  /** An estimate of the provider's own bill, from tokens. Absent when the price or the count is unknown. */
  readonly costUsd?: number;
  /** In a batch, it leaves out the wait for a turn. */
  readonly durationMs: number;
  /** The answers came from the cache, or from an identical call that was in flight. */
  readonly cached: boolean;
  /** The id of the call's log row. */
  readonly decisionId: string;
  /** The provider's own id for the exchange, for its support desk. */
  readonly requestId?: string;
  /** Present when a named decision was run. */
  readonly decisionName?: string;
  /** Present when a stored version was run. */
  readonly decisionVersion?: number;
  /** Present when the decision has `cutOffs`. */
  readonly gate?: GateOutcome;
}
