import type { DecisionAttempt, DecisionError, DecisionErrorCode, GateVerdict, RoutingRule } from '@decisions/protocol';
import type { Fallback } from '@decisions/protocol/internal';
import type { AnyAnswer, Label } from '../answer';
import type { Judgement } from '../gate';
import type { Purpose } from '../options';
import type { DecisionQuestions, DecisionState } from '../question';
import type { Thresholds } from '../thresholds';
import type { CutOffs } from './calibration';

/** What a row keeps of the state. Images are never kept. */
export interface LoggedState {
  /** In characters. */
  readonly size: number;
  /** With `summary`, the first 100 top-level keys of an object. */
  readonly keys?: readonly string[];
  /** With `full`, the first 8,000 characters as sent, with no redaction. */
  readonly text?: string;
  readonly truncated?: boolean;
  /** With `full`, how many images went with it. */
  readonly images?: number;
}

/** Why a call was queued. `ask` is a gate's verdict. A call that was drawn for audit is `audit`, whatever its answers. */
export type ReviewReason = 'audit' | 'refused' | 'ask' | 'uncertain';

/** A queued call as it was sent. */
export interface Sample {
  readonly state: DecisionState;
  readonly questions: DecisionQuestions;
  /** How many images went with it. They are not kept. */
  readonly images?: number;
  /** The `source` of the provider that answered. */
  readonly source?: string;
  /** That provider read only what each question names. */
  readonly readsNamedPart?: true;
}

/** What a shadow's row keeps of its live call. */
export interface ShadowedCall {
  readonly decisionVersion: number;
  /** By question id. A refusal has no entry. */
  readonly verdicts: Readonly<Record<string, Label>>;
  readonly audit?: true;
  /** Of an audit: the chance that the call was both audited and shadowed. Rows that 0.2.0 wrote lack it. */
  readonly chance?: number;
}

/** A gate's verdict. `allowBelow` and `denyAbove` are there when it has one question. Older rows have only those and `verdict`. */
export interface LoggedGate extends Partial<Judgement>, Partial<CutOffs> {
  readonly verdict: GateVerdict;
}

/** A label that was given, or with no `question`, the finding that the call cannot be labelled. */
export interface ReviewAction {
  readonly question?: string | undefined;
  readonly label?: Label | undefined;
  readonly undoKey?: string | undefined;
}

export interface LoggedError extends Readonly<Pick<DecisionError, 'message' | 'reason' | 'upstreamStatus'>> {
  /** `aborted` when the caller's signal ended the call. */
  readonly code: DecisionErrorCode | 'aborted';
}

/**
 * One call. Fields that the result also has mean the same, and what is unknown is absent. Rows that 0.1.0
 * wrote have no `attempts`, `purpose`, `wording` or `cachedFrom`.
 */
export interface LogRow {
  readonly decisionId: string;
  /** When the call ended, in ISO 8601. */
  readonly at: string;
  readonly org: string;
  readonly agent: string;
  readonly decisionName?: string;
  readonly decisionVersion?: number;
  /** The version is that of the `definitionsFrom` owner, and not the agent's own. */
  readonly sharedDefinition?: true;
  readonly purpose?: Purpose;
  readonly subject?: string;
  readonly metadata?: Readonly<Record<string, string>>;
  /** A digest of each question as it was asked, by id. It changes when any word, label or order does. */
  readonly wording?: Readonly<Record<string, string>>;
  readonly provider?: string;
  readonly model?: string;
  readonly rule?: RoutingRule;
  readonly answers?: Readonly<Record<string, AnyAnswer>>;
  readonly inputTokens?: number;
  readonly costUsd?: number;
  /** A cost that is not known, at the provider's dearest price. Caps and budgets count it, and usage does not. */
  readonly estimatedUsd?: number;
  readonly actions: number;
  readonly cached: boolean;
  /** For a cached answer, the `decisionId` of the call that paid for it. */
  readonly cachedFrom?: string;
  /** Where a cacheable call's answer is kept, for erasing it. Stores keep it, but `logs` leaves it out. */
  readonly cacheKey?: string;
  readonly fallback?: Fallback;
  readonly attempts?: readonly DecisionAttempt[];
  readonly durationMs: number;
  readonly error?: LoggedError;
  readonly state?: LoggedState;
  /** By question id, when the decision is calibrated or under review. */
  readonly thresholds?: Thresholds;
  /** The labels that a question takes, where no answer shows them: a refusal, a failure, or no probabilities. */
  readonly choices?: Readonly<Record<string, readonly Label[]>>;
  readonly gate?: LoggedGate;
  /** Of an answered call under review: its chance of being drawn for audit. Rows that 0.2.0 wrote lack it. */
  readonly auditRate?: number;
  /** Present when the call was queued for review. */
  readonly review?: ReviewReason;
  /** Of a queued call. Stores keep it and `reviews` gives it, but `logs` leaves it out. */
  readonly sample?: Sample;
  /** The right answers, by question id, as `reviews.label` was told. */
  readonly labels?: Readonly<Record<string, Label>>;
  /** A reviewer found that the questions which lack a label cannot be given one, so the call has left the queue. */
  readonly unlabellable?: true;
  /** Oldest first. It is kept only while it has an action that `reviews.undo` can take back. */
  readonly reviewHistory?: readonly ReviewAction[];
  /** For a shadow, the `decisionId` of its live call. */
  readonly shadowOf?: string;
  readonly live?: ShadowedCall;
  /** `logs.erase` has removed all but what the bill is made from. */
  readonly erased?: true;
}
