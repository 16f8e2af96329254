// Asking about groups of items, and bringing their odds onto one model's scale.

import { DecisionError } from '@decisions/protocol';
import type { DecisionOptions, DecisionResult, OddsQuestion } from '@decisions/router';
import type { Entry, LeftOut } from './items';

const CALLS_AT_ONCE = 8;
/** One round replaces old answers, and a second those that only then turn out to be old. */
const MAX_ROUNDS = 2;
const NO_CACHE = { cache: { ttlSeconds: 0 } } as const;
export const HARMLESS_ITEM: Entry = { index: 0, json: 'Hello.' };

type Result = DecisionResult<Record<string, OddsQuestion>, string, boolean>;

/** One call. `overrides` take the place of the caller's options. */
export type Ask = (entries: readonly Entry[], overrides: DecisionOptions) => Promise<Result>;

export interface Scores {
  /** In the order in which they came. */
  readonly calls: { readonly entries: readonly Entry[]; readonly result: Result }[];
  /** The items that a host would not take. */
  readonly declined: LeftOut[];
}

/** Asks about the groups side by side. The first failure that is no item's fault ends the other calls, and is thrown. */
export async function scoreGroups(
  ask: Ask,
  groups: readonly (readonly Entry[])[],
  route: DecisionOptions,
): Promise<Scores> {
  const { calls, declined }: Scores = { calls: [], declined: [] };
  const stop = new AbortController();
  const options = { ...route, signal: stop.signal };
  // A host that declines even this declines everything, so the items are not to blame.
  const checkHost = (): Promise<unknown> => ask([calls[0]?.entries[0] ?? HARMLESS_ITEM], { ...options, ...NO_CACHE });
  let earlyCheck: Promise<unknown> | undefined;

  const score = async (entries: readonly Entry[]): Promise<void> => {
    stop.signal.throwIfAborted();
    try {
      calls.push({ entries, result: await ask(entries, options) });
    } catch (error) {
      const cause = error instanceof DecisionError && whyDeclined(error);
      if (!cause) throw error;
      if (entries.length === 1) {
        declined.push({ index: (entries[0] as Entry).index, cause, error });
        if (calls.length === 0) earlyCheck ??= checkHost();
        await earlyCheck;
        return;
      }
      // A host does not say which item it objects to, so each half is tried.
      const half = Math.ceil(entries.length / 2);
      await score(entries.slice(0, half));
      await score(entries.slice(half));
    }
  };

  const waiting = groups.values();
  const work = async (): Promise<void> => {
    for (const group of waiting) await score(group);
  };
  await Promise.all(Array.from({ length: CALLS_AT_ONCE }, () => work().catch((error) => stop.abort({ error }))));
  if (stop.signal.aborted) throw stop.signal.reason.error;
  if (declined.length > 0) await checkHost();
  return { calls, declined };
}

function whyDeclined({ code, attempts = [] }: DecisionError): 'blocked' | 'rejected' | undefined {
  const failed = attempts.filter(({ outcome }) => outcome === 'failed');
  // With no failed attempt, it was the client's own policy that rejected the call.
  if (code === 'decision_rejected' && failed.length > 0) return 'rejected';
  const isHostFailure = code === 'decision_unavailable' || code === 'decision_timeout';
  return isHostFailure && failed.some(({ reason }) => reason === 'blocked') ? 'blocked' : undefined;
}

/** Settles on the provider that scored the most items, or on the next if that one can no longer finish. */
export async function onOneScale(
  ask: Ask,
  scores: Scores,
  pin: (provider: string) => DecisionOptions,
): Promise<Scores> {
  if (scores.calls.length === 0) return scores;
  const counts = new Map<string, number>();
  for (const { entries, result } of scores.calls) {
    if (givesOdds(result)) counts.set(result.provider, (counts.get(result.provider) ?? 0) + entries.length);
  }
  let failure = new DecisionError(
    'decision_rejected',
    'rank() needs odds, and the provider that answered gives only yes or no. Set provider to another.',
  );
  for (const [provider] of [...counts].sort(([, a], [, b]) => b - a)) {
    try {
      return await rescore(ask, scores, provider, { ...pin(provider), ...NO_CACHE });
    } catch (error) {
      if (!(error instanceof DecisionError) || error.reason === undefined) throw error;
      failure = error;
    }
  }
  throw failure;
}

/** Asks again for whatever was not answered by the provider's present model. */
async function rescore(ask: Ask, scores: Scores, provider: string, route: DecisionOptions): Promise<Scores> {
  let { calls, declined } = scores;
  for (let round = 0; ; round++) {
    const own = calls.filter(({ result }) => result.provider === provider && givesOdds(result));
    const model = (own.findLast(({ result }) => !result.cached) ?? own[0])?.result.model;
    const kept = new Set(own.filter(({ result }) => result.model === model));
    const others = calls.filter((call) => !kept.has(call)).map(({ entries }) => entries);
    if (others.length === 0) return { calls, declined };
    if (round === MAX_ROUNDS) {
      const message = `${provider} keeps answering with different models, whose odds cannot be ranked together. Set model to one version.`;
      throw new DecisionError('decision_unavailable', message, { provider, reason: 'provider_error' });
    }
    const again = await scoreGroups(ask, others, route);
    calls = [...kept, ...again.calls];
    declined = [...declined, ...again.declined];
  }
}

function givesOdds({ answers }: Result): boolean {
  return Object.values(answers).every(({ type }) => type !== 'boolean');
}
