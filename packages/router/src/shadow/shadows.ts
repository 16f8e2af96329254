// A shadow takes the path of any call, free of charge, uncached and behind breakers of its own.

import { withoutUndefined } from '@decisions/protocol/internal';
import { type Breakers, createBreakers } from '../attempts/breakers';
import { chooseRoute } from '../attempts/route';
import type { Hold } from '../billing/hold-queue';
import { CallDeadline } from '../call/call-deadline';
import { decide, type Path } from '../call/path';
import { type CallInput, resolve } from '../call/resolve';
import { verdictOf } from '../model/answer';
import { type Call, MAX_TIMEOUT_MS } from '../model/call';
import type { DecisionSettings } from '../model/options';
import { tighten } from '../model/policy';
import type { AnyProvider, PriceList } from '../model/providers';
import { type CallRecord, isAudit, type Success } from '../model/record';
import type { Shadow } from '../model/stored/definition';
import type { ShadowedCall } from '../model/stored/row';
import { erasureKeys, hasErasedHereSince, isErased } from '../store/erasure-marks';
import { ShadowQueue } from './shadow-queue';

/** What a shadow's options are, whatever its version and the live call say. */
const SHADOW_SETTINGS: DecisionSettings = {
  review: false,
  logState: 'none',
  retries: 0,
  deadlineMs: Infinity,
  hedgeAfterMs: MAX_TIMEOUT_MS,
  cache: { ttlSeconds: 0 },
};
const NO_HOLD: Hold = { release() {} };

export class Shadows {
  readonly #queue = new ShadowQueue();
  /** Their own, so that shadows never change where a live call goes. */
  readonly #breakers: Breakers;

  constructor(providers: readonly AnyProvider[]) {
    this.#breakers = createBreakers(providers);
  }

  /** Queues the shadow of a call, if it has one and was drawn for it. */
  offer(livePath: Path, live: CallRecord): void {
    const { call, draw, outcome } = live;
    const shadow = call?.stored?.shadow;
    if (!shadow || outcome.ending.kind !== 'answered' || draw >= shadow.share) return;
    const { given, stored, request, stateSize } = call;
    if (given.version !== undefined || given.purpose === 'evaluation' || shadow.version === stored?.version) return;

    const path = this.#pathFor(livePath, call, originOf(live, outcome.ending, shadow));
    const { state, images } = request;
    this.#queue.add({
      size: (images ?? []).reduce((total, { data }) => total + data.length, stateSize),
      place: path.place,
      async run(signal) {
        const options = { ...given, ...SHADOW_SETTINGS, images, version: shadow.version, signal };
        const input = { form: 'decision', decision: stored?.name, state, options } as const;
        if (await wasErased(path, live)) return false;
        if (await isProviderFailing(path, livePath.breakers, input).catch(() => false)) return false;
        return (await decide(path, input)).outcome.ending.kind === 'answered';
      },
    });
  }

  finish(): Promise<void> {
    return this.#queue.finish();
  }

  #pathFor(live: Path, { routing: { region, zeroRetention }, stored }: Call, origin: Path['origin']): Path {
    const { rules } = live;
    const priceOf: PriceList = (provider) => ({ ...rules.priceOf(provider), actions: 0 });
    return {
      ...live,
      // The shadow's version may leave these out, but the state is the live call's.
      rules: { ...rules, priceOf, policy: tighten(rules.policy, { region, zeroRetention }) },
      definitions: { ...live.definitions, owner: stored?.from ?? live.owner, from: undefined },
      // It needs no credit, but the provider's bill counts under the org's caps.
      admission: {
        admit: async (owner, need, signal) =>
          need.caps ? live.admission.admit(owner, { ...need, isUnmetered: true }, signal) : NO_HOLD,
      },
      breakers: this.#breakers,
      place: { ...live.place, isBackground: true },
      tracer: undefined,
      trace: undefined,
      origin,
    };
  }
}

function originOf(record: CallRecord, { answers }: Success, { version, share }: Shadow): Path['origin'] {
  const { decisionId, askedAtMs, tags, call } = record;
  const verdicts = Object.entries(answers).flatMap(([id, each]) =>
    each.type === 'refused' ? [] : [[id, verdictOf(each)]],
  );
  const live: ShadowedCall = withoutUndefined({
    decisionVersion: tags.decisionVersion as number,
    verdicts: Object.fromEntries(verdicts),
    // One draw decides both, so the smaller share is the chance of both.
    ...(isAudit(record) && { audit: true as const, chance: Math.min(share, call?.review?.auditRate ?? 1) }),
  });
  return { askedAtMs, tags: { ...tags, decisionVersion: version, purpose: 'shadow', shadowOf: decisionId, live } };
}

/** The state of someone who was erased while the shadow waited is not sent again. */
function wasErased({ store, owner }: Path, { tags, askedAtMs }: CallRecord): Promise<boolean> {
  const data = { keys: erasureKeys(owner.org, tags.subject), sinceMs: askedAtMs };
  return isErased(store, data).catch(() => hasErasedHereSince(askedAtMs));
}

/** A provider that is failing is spared the extra work. This rejects if there is no route, which the path then logs. */
async function isProviderFailing(path: Path, liveBreakers: Breakers, input: CallInput): Promise<boolean> {
  const { rules, definitions, breakers } = path;
  const { call } = await resolve(rules, definitions, input, new CallDeadline());
  const first = call && chooseRoute(call, rules).targets.find(({ whyDisabled }) => !whyDisabled);
  return first !== undefined && (liveBreakers.of(first).isBlocking || breakers.of(first).isBlocking);
}
