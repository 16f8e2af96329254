import { DecisionError, type Region } from '@decisions/protocol';
import { LOG_STATES, type LogState } from './options';
import { type AnyProvider, privacyObstacle } from './providers';

/** Limits on every call of a client. No option, pin, fallback, cache hit or `for()` can loosen them. */
export interface DecisionPolicy<Id extends string = string> {
  readonly region?: Region | undefined;
  readonly zeroRetention?: boolean | undefined;
  /** The providers that may be used. */
  readonly providers?: readonly Id[] | undefined;
  /** The most of the state that a log row may keep. */
  readonly logState?: LogState | undefined;
}

/** The stricter of two policies on every point. */
export function tighten(outer: DecisionPolicy, inner: DecisionPolicy = {}): DecisionPolicy {
  return {
    region: outer.region ?? inner.region,
    zeroRetention: outer.zeroRetention || inner.zeroRetention,
    providers: inner.providers?.filter((id) => outer.providers?.includes(id) ?? true) ?? outer.providers,
    logState: lesserLogState(inner.logState ?? 'full', outer.logState),
  };
}

export function lesserLogState(wanted: LogState, most: LogState = 'full'): LogState {
  return LOG_STATES.indexOf(wanted) > LOG_STATES.indexOf(most) ? most : wanted;
}

export function forbidden(problem: string): DecisionError {
  return new DecisionError('decision_rejected', `This client's policy forbids the call: ${problem}.`);
}

export function policyObstacle(provider: AnyProvider, policy: DecisionPolicy): string | undefined {
  if (policy.providers && !policy.providers.includes(provider.id)) return 'is not among the allowed providers';
  return privacyObstacle(provider, policy);
}
