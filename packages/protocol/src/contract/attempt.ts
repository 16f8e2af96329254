import type { FailureReason } from './failure-reason';

/** One provider's part in a call. */
export interface DecisionAttempt<Id extends string = string> {
  readonly provider: Id;
  /** `skipped`: it was not asked. `cancelled`: the caller aborted, or another attempt answered first. */
  readonly outcome: 'answered' | 'failed' | 'skipped' | 'cancelled';
  readonly durationMs: number;
  /** The model as the provider named it, or else the one that was asked for. */
  readonly model?: string;
  /** Why it failed or was skipped. Absent when the request itself was refused. */
  readonly reason?: FailureReason;
  readonly message?: string;
  /** The provider's own id for the exchange, for its support desk. */
  readonly requestId?: string;
}
