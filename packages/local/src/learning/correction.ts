// What is learned is a correction: a linear function of the state's embedding, added to the unlearned answer's log-odds.
// Saved models depend on this arithmetic, and on the unlearned answers that it corrects.

import type { QuestionKind } from '@decisions/protocol';
import { sum } from '@decisions/protocol/internal';
import { dots } from '../vectors';

/** Brings log-odds, which reach about 5, near to the size of an embedding, which is 1. */
const LOG_ODDS_WEIGHT = 0.5;
const LEAST_PROBABILITY = 1e-30;

/** One state, as a correction sees it. A question's labels are known by their positions. */
export interface Input {
  /** Of the unlearned answer, for each label. They sum to 0. */
  readonly logOdds: readonly number[];
  readonly features: Float64Array;
}

export interface Correction {
  /** The labels that were learned. */
  readonly labels: readonly number[];
  /** A row for each of them. */
  readonly weights: readonly Float64Array[];
  /** Above 1, it makes answers less sure. */
  readonly temperature: number;
}

export function toInput(kind: QuestionKind, probabilities: readonly number[], embedding: Float64Array): Input {
  const logs = probabilities.map((each) => Math.log(Math.max(each, LEAST_PROBABILITY)));
  const mean = sum(logs) / logs.length;
  const logOdds = logs.map((each) => each - mean);
  if (kind === 'choice') return { logOdds, features: embedding };
  // An embedding loses negation, so these can also learn how far to trust the unlearned answer, and which way it leans.
  return { logOdds, features: Float64Array.from([...embedding, ...logOdds.map((each) => each * LOG_ODDS_WEIGHT), 1]) };
}

/**
 * Learning only reorders the labels that it has seen: the best of them keeps the score that the best had before. So a
 * label with no examples wins exactly when it did before, though nothing shows how often it should.
 */
export function correctedScores(
  { logOdds, features }: Input,
  { labels, weights }: Omit<Correction, 'temperature'>,
): number[] {
  const before = labels.map((label) => logOdds[label] as number);
  const after = dots(weights, features).map((change, row) => (before[row] as number) + change);
  const shift = Math.max(...before) - Math.max(...after);
  const scores = [...logOdds];
  for (const [row, label] of labels.entries()) scores[label] = (after[row] as number) + shift;
  return scores;
}
