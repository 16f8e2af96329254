import type { Call } from './call';
import { newDecisionId } from './decision-id';
import type { Calibration } from './named/calibration';
import type { Fallback, RoutingRule } from './result';

/** What has been learnt about a call so far. If it fails, its log row is made from this. */
export interface Trail {
  readonly decisionId: string;
  readonly startedMs: number;
  decisionName?: string | undefined;
  decisionVersion?: number | undefined;
  /** Present for a decision that has been calibrated, even if none of it holds any longer. */
  calibration?: readonly Calibration[];
  signal?: AbortSignal | undefined;
  call?: Call;
  rule?: RoutingRule;
  fallback?: Fallback | undefined;
}

export function startTrail(): Trail {
  return { decisionId: newDecisionId(Date.now()), startedMs: performance.now() };
}
