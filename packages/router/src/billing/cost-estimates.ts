import type { ProviderPrice } from '@decisions/protocol';
import { oncePer } from '@decisions/protocol/internal';
import type { Call } from '../model/call';
import { chargeOf, NOTHING } from '../model/money';
import type { Reply } from '../model/record';
import type { Target } from '../model/route';
import { toPico } from '../model/stored/totals';
import { costOf, isFlat, likelyUsd } from './cost';
import { type Hold, HoldQueue } from './hold-queue';
import type { PriceList } from './price';

/** A cost that was seen counts for this much less after each later one. */
const DECAY = 0.9;
/** Once so many calls have failed to show a provider's cost, those behind them go by its price. */
const MAX_MISSES = 3;

interface Seen {
  recentPicoUsd?: number;
  /** Calls that the provider did not answer, since the last time that none had a turn. */
  misses: number;
  readonly turns: HoldQueue;
}

/** What to hold for a call under a cap or a budget: its price by size, or what calls have lately cost if that is more. */
export class CostEstimates {
  /** By price function, so that a tenant with a price of its own is kept apart. */
  readonly #seenOf = oncePer((_costUsd: object): Seen => {
    const seen: Seen = {
      misses: 0,
      turns: new HoldQueue(() => seen.turns.admitWhile(() => !mustWait(seen))),
    };
    return seen;
  });

  /** Absent if the provider has no price at all. */
  picoUsd(price: ProviderPrice, target: Target, call: Call): number | undefined {
    const usd = likelyUsd(price, target, call);
    if (usd === undefined || !price.costUsd) return undefined;
    return Math.max(toPico(usd), this.#seenOf(price.costUsd).recentPicoUsd ?? 0);
  }

  /** A host can charge far more than the price says, so calls go one at a time until one has shown what it costs. */
  takeTurn(price: ProviderPrice, target: Target, call: Call): Promise<Hold> | undefined {
    const seen = price.costUsd && this.#seenOf(price.costUsd);
    if (!seen || seen.recentPicoUsd !== undefined || isFlat(price, target, call)) return undefined;
    if (seen.turns.holders === 0) seen.misses = 0;
    return seen.turns.hold(NOTHING, call.signal);
  }

  /** Whether a call would have to wait for its turn. */
  isBusy({ costUsd }: ProviderPrice): boolean {
    return costUsd !== undefined && mustWait(this.#seenOf(costUsd));
  }

  noteMiss({ costUsd }: ProviderPrice): void {
    if (costUsd) this.#seenOf(costUsd).misses++;
  }

  /** A cost that the call's size explains says nothing of other calls, so only a higher one is kept. */
  note(price: ProviderPrice, target: Target, call: Call, picoUsd: number): void {
    if (!price.costUsd) return;
    const seen = this.#seenOf(price.costUsd);
    const unexplained = picoUsd > toPico(likelyUsd(price, target, call) ?? 0) ? picoUsd : 0;
    seen.recentPicoUsd = Math.max(unexplained, Math.floor((seen.recentPicoUsd ?? 0) * DECAY));
  }

  /** A cached answer shows what it once cost, which ends the single file. */
  noteCached(priceOf: PriceList, call: Call, reply: Reply): void {
    const price = priceOf(reply.target.provider);
    if (!price.costUsd || this.#seenOf(price.costUsd).recentPicoUsd !== undefined) return;
    const cost = costOf(priceOf, call, { ...reply, cachedFrom: undefined }, []);
    this.note(price, reply.target, call, chargeOf({ ...cost, actions: 0 }).picoUsd);
  }
}

function mustWait({ recentPicoUsd, misses, turns }: Seen): boolean {
  return recentPicoUsd === undefined && misses < MAX_MISSES && turns.holders > 0;
}
