// Jev's formulas, so that a threshold means roughly the same on every provider. Each says how concentrated a distribution
// is, from 0 to 1, and not how likely the answer is to be right.

/** 0 for an even spread, and 1 when one option has it all. `probabilities` must sum to 1. */
export function choiceConfidence(probabilities: readonly number[]): number {
  const even = 1 / probabilities.length;
  return even === 1 ? 1 : withinUnit((Math.max(...probabilities) - even) / (1 - even));
}

/** 1 less the mean distance from the likeliest level, as a share of that of an even spread. Give them in the levels' order. */
export function scoreConfidence(probabilities: readonly number[]): number {
  const { length } = probabilities;
  const likeliest = probabilities.indexOf(Math.max(...probabilities));
  const distance = probabilities.reduce((total, share, level) => total + share * Math.abs(level - likeliest), 0);
  const evenDistance =
    probabilities.reduce((total, _, level) => total + Math.abs(level - (length - 1) / 2), 0) / length;
  return length === 1 ? 1 : withinUnit(1 - distance / evenDistance);
}

function withinUnit(value: number): number {
  return Math.min(Math.max(value, 0), 1);
}
