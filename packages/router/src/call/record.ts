import type { DecisionError, DecisionResponse } from '@decisions/protocol';
import type { Thresholds } from '../named/thresholds';
import type { Call } from '../request/call';
import type { Filing } from '../request/tags';
import type { AnyAnswer } from '../result/answer';
import type { Fallback, RoutingRule } from '../result/result';
import type { Target } from '../routing/route';
import type { Owner } from '../store/port';
import type { Attempt } from './attempt';

/** A provider's response, and how the call came by it. */
export interface Reply {
  readonly target: Target;
  readonly response: DecisionResponse;
  readonly fallback: Fallback | undefined;
  /** Present when another call paid for it. An entry that 0.1.0 cached does not say which. */
  readonly paidBy?: { readonly decisionId: string | undefined } | undefined;
}

export interface Success {
  readonly kind: 'answered';
  readonly provider: string;
  readonly source: string | undefined;
  readonly model: string | undefined;
  readonly requestId: string | undefined;
  readonly answers: Readonly<Record<string, AnyAnswer>>;
  /** Present when the decision is calibrated or under review. */
  readonly thresholds: Thresholds | undefined;
  /** Another call paid for it. */
  readonly cached: boolean;
  readonly cachedFrom: string | undefined;
  readonly inputTokens: number | undefined;
  readonly actions: number;
  readonly costUsd: number | undefined;
}

export type Failure =
  { readonly kind: 'failed'; readonly error: DecisionError } | { readonly kind: 'aborted'; readonly reason: unknown };

/** What became of a call, as far as it got. */
export interface Outcome {
  readonly ending: Success | Failure;
  readonly attempts: readonly Attempt[];
  readonly rule?: RoutingRule | undefined;
  readonly fallback?: Fallback | undefined;
  readonly cacheKey?: string | undefined;
}

/** All that is known of a finished call. Its result or error, log row, charge and span are made from this alone. */
export interface CallRecord {
  readonly decisionId: string;
  readonly owner: Owner;
  readonly filing: Filing;
  /** Absent if the request was not valid. */
  readonly call: Call | undefined;
  readonly outcome: Outcome;
  /** From 0 to 1, drawn with no regard to the answer. A call is audited, or shadowed, if it is below that share. */
  readonly draw: number;
  /** The call's own time, without its waits for a turn in a batch. */
  readonly durationMs: number;
}
