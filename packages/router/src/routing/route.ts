import { DecisionError, type DecisionRequest, type Region } from '@decisions/protocol';
import type { Call } from '../request/call';
import { type DecisionPolicy, forbidden } from '../request/policy';
import type { RoutingRule } from '../result/result';
import { type AnyProvider, checkModel, defaultModel, findProvider } from './providers';

/** One place to send a call. */
export interface Target {
  readonly provider: AnyProvider;
  readonly model: string | undefined;
  readonly region: Region | undefined;
}

export interface Route {
  readonly rule: Exclude<RoutingRule, 'fallback'>;
  /** The chosen provider, then its fallback if it has one. */
  readonly targets: readonly [Target, ...Target[]];
  readonly zeroRetention: boolean;
}

/** Where data may go. */
type Privacy = Pick<DecisionPolicy, 'region' | 'zeroRetention'>;

export function chooseRoute(
  { request, routing }: Call,
  providers: readonly AnyProvider[],
  policy: DecisionPolicy,
): Route {
  const region = policy.region ?? routing.region;
  const zeroRetention = Boolean(policy.zeroRetention || routing.zeroRetention);
  const obstacle = (provider: AnyProvider): string | undefined =>
    policyObstacle(provider, policy) ??
    inputObstacle(provider, request) ??
    privacyObstacle(provider, { region, zeroRetention });
  const named = (field: 'provider' | 'fallback', id: string): AnyProvider => {
    const provider = findProvider(providers, id, field);
    const problem = policyObstacle(provider, policy);
    if (problem) throw forbidden(`${field} is ${id}, which ${problem}`);
    return provider;
  };

  const pinned = routing.provider && routing.provider !== 'auto' ? named('provider', routing.provider) : undefined;
  // A pin overrides the call's own region and retention, but cannot make a provider read what it cannot.
  const unreadable = pinned && inputObstacle(pinned, request);
  if (unreadable) throw rejected(`provider is ${pinned.id}, which ${unreadable}.`, pinned.id);
  const chosen = pinned ?? providers.find((provider) => !obstacle(provider));
  if (!chosen) {
    throw rejected(`No provider fits the call: ${providers.map((each) => `${each.id} ${obstacle(each)}`).join('; ')}.`);
  }
  if (routing.model !== undefined) checkModel(routing.model, chosen, providers);

  const wanted = routing.fallback ?? (pinned && 'none');
  const candidates = wanted === undefined ? providers : wanted === 'none' ? [] : [named('fallback', wanted)];
  const second = candidates.find((provider) => provider !== chosen && !obstacle(provider));

  return {
    rule: pinned ? 'pinned' : autoRule(request, { region, zeroRetention }),
    targets: [target(chosen, region, routing.model), ...(second ? [target(second, region)] : [])],
    zeroRetention: zeroRetention && chosen.abilities.zeroRetention === true,
  };
}

function autoRule(request: DecisionRequest, { region, zeroRetention }: Privacy): Route['rule'] {
  if (request.images?.length) return 'images';
  if (region) return 'region';
  return zeroRetention ? 'zero_retention' : 'default';
}

function target(provider: AnyProvider, region: Region | undefined, model = defaultModel(provider)): Target {
  return { provider, model, region: region && provider.abilities.regions?.includes(region) ? region : undefined };
}

function policyObstacle(provider: AnyProvider, policy: DecisionPolicy): string | undefined {
  if (policy.providers && !policy.providers.includes(provider.id)) return 'is not among the allowed providers';
  return privacyObstacle(provider, policy);
}

function privacyObstacle({ abilities }: AnyProvider, { region, zeroRetention }: Privacy): string | undefined {
  if (region && !abilities.regions?.includes(region)) return `cannot keep data in the region ${region}`;
  return zeroRetention && !abilities.zeroRetention ? 'does not offer zero retention' : undefined;
}

function inputObstacle({ abilities }: AnyProvider, { images, questions }: DecisionRequest): string | undefined {
  if (images?.length && !abilities.images) return 'takes no images';
  const unsupported = Object.entries(questions).find(([, { type }]) => !abilities.questions.includes(type));
  return unsupported && `does not answer ${unsupported[1].type} questions, such as ${unsupported[0]}`;
}

function rejected(message: string, provider?: string): DecisionError {
  return new DecisionError('decision_rejected', message, { provider });
}
