// A shadow takes the path of a call without admission or cache, at a price of 0 and behind breakers of its own.
import { untilAborted, withoutUndefined } from '@decisions/protocol/internal';
import { answer } from '../call/answer';
import { newDecisionId } from '../call/decision-id';
import type { Outcome } from '../call/record';
import { toFailure } from '../call/to-failure';
import type { Scope } from '../client/scope';
import { type CallInFlight, rewritten } from '../client/services';
import type { LogRow, ShadowedCall } from '../log/row';
import { toRow } from '../log/to-row';
import { notFound } from '../named/find-definition';
import type { Call } from '../request/call';
import { tighten } from '../request/policy';
import { definitionCall, type ShadowPlan } from '../request/resolve';
import { verdictOf } from '../result/verdict';
import { chooseRoute, type Route } from '../routing/route';
import { wasCallErased } from '../store/erasures';

/** Queues the shadow of a live call that was answered. */
export function offerShadow(scope: Scope, plan: ShadowPlan, liveCall: Call, liveRow: LogRow, askedAtMs: number): void {
  if (!liveRow.answers || plan.version === liveRow.decisionVersion) return;
  const { callsInFlight, shadows, recorder, store } = scope.services;
  const inFlight: CallInFlight = { rewrites: [] };
  callsInFlight.add(inFlight);
  shadows.add({
    size: (liveCall.request.images ?? []).reduce((total, { data }) => total + data.length, liveCall.stateSize),
    async run(signal) {
      // The state of someone who was erased while it waited is not sent again.
      const marked = untilAborted(wasCallErased(store.cache, liveRow, askedAtMs), signal);
      const isErased = (await marked.catch(() => false)) || rewritten(inFlight, liveRow).erased;
      const row = isErased ? undefined : await runShadow(scope, plan, liveCall, liveRow, signal);
      if (row) void recorder.record(rewritten(inFlight, row), askedAtMs);
      return row?.answers !== undefined;
    },
    done: () => callsInFlight.delete(inFlight),
  });
}

/** Gives no row when the shadow is dropped to spare a provider. */
async function runShadow(
  liveScope: Scope,
  plan: ShadowPlan,
  liveCall: Call,
  liveRow: LogRow,
  signal: AbortSignal,
): Promise<LogRow | undefined> {
  const scope = shadowScope(liveScope, liveCall);
  const decisionId = newDecisionId(Date.now());
  const startedMs = performance.now();
  let call: Call | undefined;
  let outcome: Outcome;
  try {
    call = await resolveShadow(scope, plan, liveCall, signal);
    const route = chooseRoute(call, scope.providers, scope.policy);
    if (isStruggling(route, liveScope) || isStruggling(route, scope)) return undefined;
    outcome = await answer({ scope, decisionId }, call, route);
  } catch (error) {
    outcome = { ending: toFailure(error, signal), attempts: [] };
  }
  const { decisionName, sharedDefinition, subject, metadata } = liveRow;
  const filing = { decisionName, decisionVersion: plan.version, sharedDefinition, subject, metadata };
  const record = {
    decisionId,
    owner: scope,
    filing,
    call,
    outcome,
    draw: 1,
    durationMs: performance.now() - startedMs,
  };
  return { ...toRow(record), purpose: 'shadow', shadowOf: liveRow.decisionId, live: shadowedCall(liveRow) };
}

function shadowScope(scope: Scope, { routing: { region, zeroRetention } }: Call): Scope {
  const { services, priceOf } = scope;
  return {
    ...scope,
    // The shadow's version may leave these out, but the state is the live call's.
    policy: tighten(scope.policy, { region, zeroRetention }),
    priceOf: (provider) => ({ ...priceOf(provider), actions: 0 }),
    services: { ...services, breakers: services.shadowBreakers, tracer: undefined },
  };
}

async function resolveShadow(
  scope: Scope,
  { key, version, options }: ShadowPlan,
  { request }: Call,
  signal: AbortSignal,
): Promise<Call> {
  const stored = await untilAborted(scope.services.catalogue.read(key, version), signal);
  if (!stored) throw notFound(key, version);
  const input = { state: request.state, images: request.images };
  const unseen = { signal, review: false, logState: 'none', retries: 0, cache: { ttlSeconds: 0 } } as const;
  return {
    ...definitionCall(scope, JSON.parse(stored.json), input, { ...options, ...unseen }),
    hedgeAfterMs: undefined,
  };
}

function isStruggling({ targets }: Route, { services }: Scope): boolean {
  const first = targets.find(({ whyDisabled }) => !whyDisabled);
  return first !== undefined && services.breakers.of(first).isBlocking;
}

function shadowedCall({ decisionVersion, answers = {}, review }: LogRow): ShadowedCall {
  const verdicts = Object.entries(answers).flatMap(([id, each]) =>
    each.type === 'refused' ? [] : [[id, verdictOf(each)]],
  );
  return withoutUndefined({
    decisionVersion: decisionVersion as number,
    verdicts: Object.fromEntries(verdicts),
    audit: review === 'audit' || undefined,
  });
}
