import { DecisionError } from '@decisions/protocol';
import { checkOptionNames, copyInput, isRecord, onAbort, parseInput } from '@decisions/protocol/internal';
import type { DecisionClient, DecisionOptions, DecisionState } from '@decisions/router';
import { settingsShape } from '@decisions/router/internal';
import * as z from 'zod/mini';
import { groupItems, idOf, type LeftOut, toLoneRequest, toRequest } from './rank/items';
import { type Ask, HARMLESS_ITEM, onOneScale, type Scores, scoreGroups } from './rank/scores';

/** The other options go with each call, except that `deadlineMs` bounds the whole ranking. */
export interface RankOptions<Item = unknown, Id extends string = string> extends DecisionOptions<Id> {
  /** What the items should help to answer. */
  readonly query: DecisionState;
  /** Text, or anything else that JSON can carry. */
  readonly items: readonly Item[];
  /** How many to return in `ranked`. Every item is scored all the same. Default: all. */
  readonly top?: number | undefined;
  /** The `decisionName` of its log rows. */
  readonly name?: string | undefined;
}

/** `index` is a place in `items`, and `item` is the caller's own value. */
export interface Ranking<Item = unknown> {
  /** Best first, all by one model. Equal odds keep the order of `items`. */
  readonly ranked: { readonly index: number; readonly item: Item; readonly odds: number }[];
  /** Those that got no odds, in the order of `items`. They may still be relevant. */
  readonly unranked: (LeftOut & { readonly item: Item })[];
}

const CALL_OPTIONS = [...Object.keys(settingsShape), 'name', 'subject', 'metadata', 'purpose', 'signal'];
const topSchema = z.optional(z.int('must be a whole number').check(z.gte(0)));
/** Timers cannot be set for longer. */
const LONGEST_MS: number = 2 ** 31 - 1;

/** Orders items by their odds of helping to answer a query. A failure that is no one item's fault is thrown. */
export async function rank<Item, Id extends string>(
  client: DecisionClient<Id, boolean>,
  options: RankOptions<Item, NoInfer<Id>>,
): Promise<Ranking<Item>>;
export async function rank(client: DecisionClient<string, boolean>, options: RankOptions): Promise<Ranking> {
  const { query, items, top, settings } = parseOptions(client, options);
  const explain = (request: ReturnType<typeof toRequest>): ReturnType<typeof client.explain> =>
    client.explain({ ...request, ...settings });
  // A wrong option or too long a query throws here, and is not blamed on the items.
  const { provider: firstChoice, wouldAsk } = explain(toRequest(query, [HARMLESS_ITEM]));
  const { groups, leftOut } = groupItems(query, items, explain);

  const { signal, release } = signalOfWhole(settings);
  const pin = (provider: string): DecisionOptions => ({
    provider,
    fallback: 'none',
    model: provider === firstChoice ? settings.model : undefined,
  });
  const isWeak = (provider: string): boolean =>
    client.providers().some(({ id, weakAnswers }) => id === provider && weakAnswers);
  const score = async (isAlone: boolean, route: DecisionOptions): Promise<Scores> => {
    const ask: Ask = (entries, overrides) => {
      signal.throwIfAborted();
      const either = AbortSignal.any([signal, overrides.signal ?? signal]);
      const request = (isAlone ? toLoneRequest : toRequest)(query, entries);
      return client.ask({ ...request, ...settings, ...overrides, signal: either });
    };
    const asked = isAlone ? groups.flat().map((entry) => [entry]) : groups;
    return onOneScale(ask, await scoreGroups(ask, asked, route), pin);
  };
  // A weak fallback cannot tell a group's items apart, and may not take a group at all. So it starts afresh.
  const scoreTogether = (): Promise<Scores> =>
    score(false, {}).then(
      (scores) => {
        const provider = scores.calls[0]?.result.provider;
        return provider && isWeak(provider) ? score(true, pin(provider)) : scores;
      },
      (error: unknown) => {
        const last = error instanceof DecisionError ? error.attempts?.at(-1) : undefined;
        if (last?.outcome === 'failed' && isWeak(last.provider)) return score(true, pin(last.provider));
        throw error;
      },
    );
  try {
    signal.throwIfAborted();
    const { calls, declined } = await (isWeak(wouldAsk?.[0] ?? firstChoice) ? score(true, {}) : scoreTogether());
    const ranked: Ranking['ranked'] = [];
    const unranked = [...leftOut, ...declined];
    for (const { entries, result } of calls) {
      for (const { index } of entries) {
        const answer = result.answers[idOf(index)];
        if (answer?.type === 'odds') ranked.push({ index, item: items[index], odds: answer.odds });
        else unranked.push({ index, cause: 'refused' });
      }
    }
    return {
      ranked: ranked.sort((a, b) => b.odds - a.odds || a.index - b.index).slice(0, top),
      unranked: unranked.sort((a, b) => a.index - b.index).map((each) => ({ ...each, item: items[each.index] })),
    };
  } finally {
    release();
  }
}

/** The query and the list are copied, since the caller could change them while calls wait their turn. */
function parseOptions(
  client: DecisionClient<string, boolean>,
  options: RankOptions,
): Pick<RankOptions, 'query' | 'items' | 'top'> & { readonly settings: DecisionOptions } {
  if (typeof client?.ask !== 'function' || !isRecord(options as unknown)) {
    throw new DecisionError('decision_invalid', 'rank() takes a client, such as Decisions, and then its options.');
  }
  checkOptionNames('rank()', options, ['query', 'items', 'top', ...CALL_OPTIONS]);
  const { query, items, top, ...settings } = options;
  if (!Array.isArray(items)) throw new DecisionError('decision_invalid', 'options.items must be an array.');
  const { query: copy } = copyInput({ state: { query } }).state as { query?: unknown };
  if (typeof copy === 'string' ? copy.trim() === '' : typeof copy !== 'object' || copy === null) {
    throw new DecisionError('decision_invalid', 'options.query must be text that is not empty, or an object.');
  }
  const count = parseInput(topSchema, top, ['options', 'top']);
  return { query: copy as DecisionState, items: [...items], top: count, settings };
}

/** Aborts with the caller's signal, or at the deadline. */
function signalOfWhole({ signal, deadlineMs }: DecisionOptions): { readonly signal: AbortSignal; release(): void } {
  signal?.throwIfAborted();
  const whole = new AbortController();
  const unlisten = signal && onAbort(signal, (reason) => whole.abort(reason));
  const late = (): void =>
    whole.abort(
      new DecisionError('decision_timeout', `The ranking was not done within its deadline of ${deadlineMs} ms.`),
    );
  const timer = deadlineMs !== undefined && deadlineMs <= LONGEST_MS ? setTimeout(late, deadlineMs) : undefined;
  return {
    signal: whole.signal,
    release(): void {
      clearTimeout(timer);
      unlisten?.();
    },
  };
}
