import type { DecisionError, DecisionResponse, RoutingRule } from '@decisions/protocol';
import type { Fallback } from '@decisions/protocol/internal';
import type { AnyAnswer } from './answer';
import type { Attempt } from './attempt';
import type { Call } from './call';
import type { Judgement } from './gate';
import type { AnsweredBy } from './holding';
import type { Cost } from './money';
import type { Owner } from './owner';
import type { Target } from './route';
import type { LogRow } from './stored/row';
import type { Thresholds } from './thresholds';

/** A provider's response, and how the call came by it. */
export interface Reply {
  readonly target: Target;
  readonly response: DecisionResponse;
  readonly fallback: Fallback | undefined;
  /** The `decisionId` of the call that paid for it, if another did. */
  readonly cachedFrom?: string | undefined;
}

export interface Success extends AnsweredBy, Pick<Reply, 'cachedFrom'> {
  readonly kind: 'answered';
  readonly requestId: string | undefined;
  readonly readsNamedPart: true | undefined;
  readonly answers: Readonly<Record<string, AnyAnswer>>;
  /** Present when the decision is calibrated or under review. */
  readonly thresholds: Thresholds | undefined;
  readonly gate: Judgement | undefined;
  readonly inputTokens: number | undefined;
  readonly actions: number;
}

export type Failure =
  { readonly kind: 'failed'; readonly error: DecisionError } | { readonly kind: 'aborted'; readonly reason: unknown };

/** What became of a call, as far as it got. */
export interface Outcome extends Cost {
  readonly ending: Success | Failure;
  readonly attempts: readonly Attempt[];
  readonly rule?: RoutingRule | undefined;
  readonly fallback?: Fallback | undefined;
  readonly cacheKey?: string | undefined;
  /** It failed for want of credit or of a store, and so would any other call of that org. */
  readonly wasNotAdmitted?: boolean | undefined;
}

/** The fields of a row that say what the call was. They are logged even when the rest of the call is not valid. */
export type RowTags = Pick<
  LogRow,
  'decisionName' | 'decisionVersion' | 'sharedDefinition' | 'subject' | 'metadata' | 'purpose' | 'shadowOf' | 'live'
>;

/** All that is known of a finished call. Its result or error, log row, charge and span are made from this alone. */
export interface CallRecord {
  readonly decisionId: string;
  readonly owner: Owner;
  readonly tags: RowTags;
  /** When the caller handed over the state. An erasure after that covers the call. */
  readonly askedAtMs: number;
  /** Absent if the request was not valid. */
  readonly call: Call | undefined;
  readonly outcome: Outcome;
  /** From 0 to 1, drawn with no regard to the answer. A call is in a random sample if it is below the sample's share. */
  readonly draw: number;
  /** The call's own time, without the time that its pace or budget held it back. */
  readonly durationMs: number;
}

export function isAudit({ call, draw }: CallRecord): boolean {
  return call?.review !== undefined && draw < call.review.auditRate;
}
