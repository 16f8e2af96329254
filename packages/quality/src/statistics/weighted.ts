// Bounds and tests for draws that had different chances. With equal weights they are exactly those of binomial.ts.
import { sequentialPValue, upperBound } from './binomial';

/** The weights of some draws, added up. */
export interface Weights {
  readonly count: number;
  readonly sum: number;
  readonly squares: number;
}

export const NO_WEIGHTS: Weights = { count: 0, sum: 0, squares: 0 };
/** Rounding must not turn a whole number of draws into the next one. */
const TOLERANCE = 1e-6;

export function weightsOf(weight: number): Weights {
  return { count: 1, sum: weight, squares: weight ** 2 };
}

export function plus(a: Weights, b: Weights, sign: 1 | -1 = 1): Weights {
  const count = a.count + sign * b.count;
  return count === 0 ? NO_WEIGHTS : { count, sum: a.sum + sign * b.sum, squares: a.squares + sign * b.squares };
}

/**
 * The true share of events is above this with a chance of about `risk` at most. Clopper-Pearson supposes one more event
 * than was seen. Here that event is as heavy as any draw, and the bound is that of equal draws with the same variance.
 */
export function weightedUpperBound(events: Weights, others: Weights, heaviest: number, risk: number): number {
  if (others.count === 0) return 1;
  const supposed = plus(events, weightsOf(heaviest));
  const total = supposed.sum + others.sum;
  const share = supposed.sum / total;
  const variance = ((1 - share) ** 2 * supposed.squares + share ** 2 * others.squares) / total ** 2;
  const draws = (share * (1 - share)) / variance;
  const count = Math.max(share * draws - 1, 0);
  const [whole, rest] = [wholeOf(count), wholeOf((1 - share) * draws)];
  const boundAt = (each: number): number => upperBound(each, each + rest, risk);
  const fraction = count - whole;
  return fraction < TOLERANCE ? boundAt(whole) : (1 - fraction) * boundAt(whole) + fraction * boundAt(whole + 1);
}

/** `sequentialPValue` for equal pairs with the same lead and variance. It is 1 unless `ahead` weighs more. */
export function weightedPValue(ahead: Weights, behind: Weights): number {
  if (ahead.sum <= behind.sum) return 1;
  const unit = (ahead.squares + behind.squares) / (ahead.sum + behind.sum);
  const [wins, losses] = [wholeOf(ahead.sum / unit), Math.ceil(behind.sum / unit - TOLERANCE)];
  return wins > losses ? sequentialPValue(wins, losses) : 1;
}

function wholeOf(count: number): number {
  return Math.floor(count + TOLERANCE);
}
