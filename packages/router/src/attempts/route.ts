import { DecisionError, type ProviderAbilities, type Region } from '@decisions/protocol';
import { inputObstacle } from '@decisions/protocol/internal';
import type { Call, RequestRules } from '../model/call';
import { forbidden, policyObstacle } from '../model/policy';
import { type AnyProvider, checkModel, defaultModel, findProvider, privacyObstacle } from '../model/providers';
import type { Route, Target } from '../model/route';

export function chooseRoute(call: Call, { providers, policy, priceOf }: RequestRules): Route {
  const { request, given, routing, models } = call;
  const region = policy.region ?? routing.region;
  const zeroRetention = Boolean(policy.zeroRetention || routing.zeroRetention);
  const modelFor = ({ id }: AnyProvider): string | undefined =>
    models.find(({ onlyFor }) => onlyFor?.includes(id) ?? true)?.model;
  const obstacle = (provider: AnyProvider, model?: string): string | undefined =>
    policyObstacle(provider, policy) ??
    inputObstacle(abilitiesOf(provider, model), request) ??
    privacyObstacle(provider, { region, zeroRetention });
  const named = (field: 'provider' | 'fallback', id: string): AnyProvider => {
    const provider = findProvider(providers, id, field);
    const problem = policyObstacle(provider, policy);
    if (problem) throw forbidden(`${field} is ${id}, which ${problem}`);
    return provider;
  };

  const pinned = routing.provider && routing.provider !== 'auto' ? named('provider', routing.provider) : undefined;
  if (pinned) checkPin(pinned, modelFor(pinned), call);
  const chosen = pinned ?? providers.find((provider) => !obstacle(provider, modelFor(provider)));
  if (!chosen) {
    const obstacles = providers.map((each) => `${each.id} ${obstacle(each, modelFor(each))}`);
    throw rejected(`No provider fits the call: ${obstacles.join('; ')}.`);
  }
  const model = modelFor(chosen);
  if (model !== undefined) checkModel(model, chosen, providers);

  const wanted = routing.fallback ?? (pinned && 'none');
  // A fallback that the call only inherits gives way to the policy.
  if (given.fallback && given.fallback !== 'none') named('fallback', given.fallback);
  const candidates =
    wanted === undefined ? providers : wanted === 'none' ? [] : [findProvider(providers, wanted, 'fallback')];
  const fallbacks = candidates.filter((provider) => provider !== chosen && !obstacle(provider));

  const toTarget = (provider: AnyProvider, model = defaultModel(provider)): Target => {
    const served = region && provider.abilities.regions?.includes(region) ? region : undefined;
    const { source } = provider;
    return {
      provider,
      source,
      model,
      region: served,
      price: priceOf(provider),
      whyDisabled: whyDisabled(provider, served),
    };
  };
  const privacyRule = region ? 'region' : zeroRetention ? 'zero_retention' : 'default';
  return {
    rule: pinned ? 'pinned' : request.images?.length ? 'images' : privacyRule,
    targets: [toTarget(chosen, model), ...fallbacks.map((provider) => toTarget(provider))],
    zeroRetention: zeroRetention && chosen.abilities.zeroRetention === true,
  };
}

function checkPin(pinned: AnyProvider, model: string | undefined, { request, binding }: Call): void {
  const unreadable = inputObstacle(abilitiesOf(pinned, model), request);
  if (unreadable) throw rejected(`provider is ${pinned.id}, which ${unreadable}.`, pinned.id);
  const leak = privacyObstacle(pinned, binding);
  if (!leak) return;
  const remedy = 'Set provider to "auto", or remove that option where it is set.';
  throw rejected(
    `provider is ${pinned.id}, which ${leak}. A pin overrides only a region or zeroRetention that is written beside it. ${remedy}`,
    pinned.id,
  );
}

function whyDisabled(provider: AnyProvider, region: Region | undefined): string | undefined {
  try {
    const why: unknown = provider.whyDisabled?.({ region });
    // A method that was made async by mistake must not end the process with an unhandled rejection.
    if (why instanceof Promise) why.catch(() => {});
    return typeof why === 'string' && why !== '' ? why : undefined;
  } catch {
    // A fault in one provider must not fail calls that go to another. If this one is asked, it can fail then.
    return undefined;
  }
}

function abilitiesOf({ abilities }: AnyProvider, model: string | undefined): ProviderAbilities {
  return (model === undefined ? undefined : abilities.forModel?.(model)) ?? abilities;
}

function rejected(message: string, provider?: string): DecisionError {
  return new DecisionError('decision_rejected', message, { provider });
}
