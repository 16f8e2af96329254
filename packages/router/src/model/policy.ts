import { DecisionError, type Region } from '@decisions/protocol';
import type { Spend } from './money';
import { LOG_STATES, type LogState } from './options';
import { type AnyProvider, privacyObstacle } from './providers';
import { toPico } from './stored/totals';

/** Limits on every call of a client. No option, pin, fallback, cache hit or `for()` can loosen them. */
export interface DecisionPolicy<Id extends string = string> {
  readonly region?: Region | undefined;
  readonly zeroRetention?: boolean | undefined;
  /** The providers that may be used. */
  readonly providers?: readonly Id[] | undefined;
  /** The most of the state that a log row may keep. */
  readonly logState?: LogState | undefined;
  /** Caps the org's `costUsd` on each UTC day, over all its agents and processes. */
  readonly usdPerDay?: number | undefined;
  /** The same for each UTC month. */
  readonly usdPerMonth?: number | undefined;
}

/** The stricter of two policies on every point. */
export function tighten(outer: DecisionPolicy, inner: DecisionPolicy = {}): DecisionPolicy {
  const lower = (one?: number, other?: number) => (one === undefined ? other : Math.min(one, other ?? one));
  return {
    region: outer.region ?? inner.region,
    zeroRetention: outer.zeroRetention || inner.zeroRetention,
    providers: inner.providers?.filter((id) => outer.providers?.includes(id) ?? true) ?? outer.providers,
    logState: lesserLogState(inner.logState ?? 'full', outer.logState),
    usdPerDay: lower(outer.usdPerDay, inner.usdPerDay),
    usdPerMonth: lower(outer.usdPerMonth, inner.usdPerMonth),
  };
}

/** The most that may be spent. Absent if the policy has no cap, and infinite for a period that has none. */
export function capsOf({ usdPerDay, usdPerMonth }: DecisionPolicy): Spend | undefined {
  if (usdPerDay === undefined && usdPerMonth === undefined) return undefined;
  return { day: toPico(usdPerDay ?? Infinity), month: toPico(usdPerMonth ?? Infinity) };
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
