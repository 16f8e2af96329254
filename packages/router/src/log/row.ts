import type { DecisionAttempt, DecisionErrorCode, FailureReason } from '@decisions/protocol';
import type { Purpose } from '../request/tags';
import type { AnyAnswer } from '../result/answer';
import type { Fallback, RoutingRule } from '../result/result';

/** What a row keeps of the state. Images are never kept. */
export interface LoggedState {
  /** In characters. */
  readonly size: number;
  /** With `summary`, the first 100 top-level keys of an object. */
  readonly keys?: readonly string[];
  /** With `full`, the first 8,000 characters as sent, with no redaction. */
  readonly text?: string;
  readonly truncated?: boolean;
}

export interface LoggedError {
  /** `aborted` when the caller's signal ended the call. */
  readonly code: DecisionErrorCode | 'aborted';
  readonly message: string;
  readonly reason?: FailureReason;
  readonly upstreamStatus?: number;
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
  readonly actions: number;
  readonly cached: boolean;
  /** For a cached answer, the `decisionId` of the call that paid for it. */
  readonly cachedFrom?: string;
  readonly fallback?: Fallback;
  readonly attempts?: readonly DecisionAttempt[];
  readonly durationMs: number;
  readonly error?: LoggedError;
  readonly state?: LoggedState;
  /** `logs.erase` has removed its state, answers, subject and metadata. */
  readonly erased?: true;
}
