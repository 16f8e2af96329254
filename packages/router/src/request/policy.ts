import { DecisionError, type Region } from '@decisions/protocol';
import { closedObject } from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import { type DecisionSettings, LOG_STATES, type LogState, settingsShape } from './options';

/** Limits on every call of a client. No option, pin, fallback, cache hit or `for()` can loosen them. */
export interface DecisionPolicy<Id extends string = string> {
  readonly region?: Region | undefined;
  readonly zeroRetention?: boolean | undefined;
  /** The providers that may be used. */
  readonly providers?: readonly Id[] | undefined;
  /** The most of the state that a log row may keep. */
  readonly logState?: LogState | undefined;
}

export const policySchema: z.ZodMiniType<DecisionPolicy> = closedObject({
  region: settingsShape.region,
  zeroRetention: settingsShape.zeroRetention,
  providers: z.optional(z.array(z.string())),
  logState: settingsShape.logState,
});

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

/** Refuses settings that ask for what the policy forbids. Providers are checked as the call is routed. */
export function checkSettings({ zeroRetention, logState, review }: DecisionSettings, policy: DecisionPolicy): void {
  if (zeroRetention === false && policy.zeroRetention) throw forbidden('zeroRetention cannot be switched off');
  if (logState && lesserLogState(logState, policy.logState) !== logState) {
    throw forbidden(`logState may be at most "${policy.logState}"`);
  }
  if (review && lesserLogState('full', policy.logState) !== 'full') {
    throw forbidden(`review keeps whole states, and logState may be at most "${policy.logState}"`);
  }
}

export function forbidden(problem: string): DecisionError {
  return new DecisionError('decision_rejected', `This client's policy forbids the call: ${problem}.`);
}
