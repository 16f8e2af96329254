import type { DecisionAttempt } from './attempt';
import type { FailureReason } from './failure-reason';
import type { Usage } from './response';

const STATUS_BY_CODE = {
  decision_invalid: 400,
  decision_insufficient_credits: 402,
  decision_not_found: 404,
  decision_rejected: 422,
  decision_unavailable: 503,
  decision_disabled: 503,
  decision_timeout: 504,
} as const;

export type DecisionErrorCode = keyof typeof STATUS_BY_CODE;

export const ERROR_CODES = Object.keys(STATUS_BY_CODE) as readonly DecisionErrorCode[];

export interface DecisionErrorDetails {
  /** The provider that failed, when one did. */
  readonly provider?: string | undefined;
  /** The HTTP status that the provider answered with, when it answered with an error. */
  readonly upstreamStatus?: number | undefined;
  readonly reason?: FailureReason | undefined;
  /** How long the provider asked callers to wait. */
  readonly retryAfterMs?: number | undefined;
  /** The provider's own id for the exchange, for its support desk. */
  readonly requestId?: string | undefined;
  /** What the provider reported, and so may bill, for a reply that was of no use. */
  readonly usage?: Usage | undefined;
  /** The id of the call that failed. */
  readonly decisionId?: string | undefined;
  /** What each provider did, in order. */
  readonly attempts?: readonly DecisionAttempt[] | undefined;
  readonly cause?: unknown;
}

// An application can hold several copies of this package: its own, and the one compiled into the SDK.
const BRAND: symbol = Symbol.for('decisions.DecisionError');

/** The one error that asking can throw. It never holds a key or any of the state's values. */
export class DecisionError extends Error implements DecisionErrorDetails {
  readonly code: DecisionErrorCode;
  /** The HTTP status that suits `code`, for a server that passes the failure on. */
  readonly status: number;
  declare readonly provider?: string;
  declare readonly upstreamStatus?: number;
  declare readonly reason?: FailureReason;
  declare readonly retryAfterMs?: number;
  declare readonly requestId?: string;
  declare readonly usage?: Usage;
  declare readonly decisionId?: string;
  declare readonly attempts?: readonly DecisionAttempt[];

  constructor(code: DecisionErrorCode, message: string, details: DecisionErrorDetails = {}) {
    super(message, details.cause === undefined ? undefined : { cause: details.cause });
    this.code = code;
    this.status = STATUS_BY_CODE[code];
    const { provider, upstreamStatus, reason, retryAfterMs, requestId, usage, decisionId, attempts } = details;
    const fields = Object.entries({
      provider,
      upstreamStatus,
      reason,
      retryAfterMs,
      requestId,
      usage,
      decisionId,
      attempts,
    });
    Object.assign(this, Object.fromEntries(fields.filter(([, value]) => value !== undefined)));
  }

  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a subclass must keep the ordinary test, and only `this` tells.
    if (this !== DecisionError) return Function.prototype[Symbol.hasInstance].call(this, value);
    return typeof value === 'object' && value !== null && BRAND in value;
  }
}

Object.defineProperties(DecisionError.prototype, {
  name: { value: 'DecisionError', writable: true, configurable: true },
  [BRAND]: { value: true },
});
