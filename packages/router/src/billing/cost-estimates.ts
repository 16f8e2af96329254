import { oncePer } from '@decisions/protocol/internal';
import { type Attempt, isAnswered, isFailed, latestAt, wasSkipped } from '../model/attempt';
import type { Call } from '../model/call';
import { chargeOf, NOTHING } from '../model/money';
import type { Reply } from '../model/record';
import type { Target } from '../model/route';
import { toPico } from '../model/stored/totals';
import { costOf, isFlat, likelyUsd } from './cost';
import { type Hold, HoldQueue } from './hold-queue';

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
  readonly #byPrice = oncePer((_costUsd: object): Seen => {
    const seen: Seen = { misses: 0, turns: new HoldQueue((turns) => turns.admitWhile(() => !mustWait(seen))) };
    return seen;
  });

  /** Absent if the provider has no price at all. */
  picoUsd(target: Target, call: Call): number | undefined {
    const usd = likelyUsd(target, call);
    return usd === undefined ? undefined : Math.max(toPico(usd), this.#seenAt(target)?.recentPicoUsd ?? 0);
  }

  /** A host can charge far more than the price says, so calls go one at a time until one has shown what it costs. */
  takeTurn(target: Target, call: Call): Promise<Hold> | undefined {
    const seen = this.#seenAt(target);
    if (!seen || seen.recentPicoUsd !== undefined || isFlat(target, call)) return undefined;
    if (seen.turns.holders === 0) seen.misses = 0;
    return seen.turns.hold(NOTHING, call.signal);
  }

  /** Whether a call would have to wait for its turn. */
  isBusy(target: Target): boolean {
    const seen = this.#seenAt(target);
    return seen !== undefined && mustWait(seen);
  }

  /** Learns from a finished call. `picoUsd` is its whole cost, since a call that is billed twice must fit in one hold. */
  noteAttempts(call: Call, attempts: readonly Attempt[], isPaid: boolean, picoUsd: number): void {
    for (const attempt of attempts) {
      const { target } = attempt;
      const seen = this.#seenAt(target);
      if (!seen) continue;
      if (isFailed(attempt) ? attempt.error.usage : isPaid && isAnswered(attempt)) note(seen, target, call, picoUsd);
      const isMiss = !isAnswered(attempt) && !wasSkipped(attempt, 'over_budget');
      if (isMiss && attempt === latestAt(target, attempts)) seen.misses++;
    }
  }

  /** A cached answer shows what it once cost, which ends the single file. */
  noteCached(call: Call, reply: Reply): void {
    const seen = this.#seenAt(reply.target);
    if (!seen || seen.recentPicoUsd !== undefined) return;
    const cost = costOf(call, { ...reply, cachedFrom: undefined }, []);
    note(seen, reply.target, call, chargeOf({ ...cost, actions: 0 }).picoUsd);
  }

  #seenAt({ price: { costUsd } }: Target): Seen | undefined {
    return costUsd && this.#byPrice(costUsd);
  }
}

/** A cost that the call's size explains says nothing of other calls, so only a higher one is kept. */
function note(seen: Seen, target: Target, call: Call, picoUsd: number): void {
  const unexplained = picoUsd > toPico(likelyUsd(target, call) ?? 0) ? picoUsd : 0;
  seen.recentPicoUsd = Math.max(unexplained, Math.floor((seen.recentPicoUsd ?? 0) * DECAY));
}

function mustWait({ recentPicoUsd, misses, turns }: Seen): boolean {
  return recentPicoUsd === undefined && misses < MAX_MISSES && turns.holders > 0;
}
