import { sum } from '@decisions/protocol/internal';
import type { Label } from '@decisions/router';
import { interval, shareOf, upperBound } from '../statistics/binomial';
import { labelText } from './example';
import { type AnsweredOutcome, answeredOf, type Outcome } from './outcome';
import { distinctStates, isDisputed } from './repeats';

const BINS = 10;
/** Probabilities come in steps of 0.01, so many lie exactly on a bin's edge or tie. */
const FLOAT_NOISE = 1e-9;

export interface Confusion {
  readonly label: Label;
  readonly answer: Label;
  readonly count: number;
}

/** How one label fared, over all answers, kept or not. */
export interface LabelMetrics {
  readonly label: Label;
  /** Answered examples that have this label. */
  readonly n: number;
  /** Examples that were answered with it. */
  readonly answered: number;
  readonly correct: number;
  /** `correct / n`. */
  readonly recall: number | null;
  /** `correct / answered`. */
  readonly precision: number | null;
}

/**
 * A figure is null when there is nothing to compute it from. Counts and shares are of all the examples. `interval` and
 * `errorBound` count a repeated state once, and are never tighter than if each copy counted.
 */
export interface Metrics {
  /** Labelled examples that were answered, and are not `taught`. */
  readonly n: number;
  /** Those among them that have an earlier one's state. */
  readonly repeats: number;
  /** States whose labels disagree. `interval` and `errorBound` hold whichever is right. */
  readonly disputed: number;
  readonly correct: number;
  readonly accuracy: number | null;
  /** 95%. */
  readonly interval: readonly [low: number, high: number];
  readonly brier: number | null;
  readonly ece: number | null;
  readonly refusals: number;
  readonly failures: number;
  /** Examples whose label taught what answered. The other figures leave them out. */
  readonly taught: number;
  /** Answers that the current threshold lets through. */
  readonly kept: number;
  readonly coverage: number | null;
  readonly wrongAmongKept: number;
  readonly errorAmongKept: number | null;
  /** One-sided, 95%. It holds only for a threshold that was fixed before these examples were seen. */
  readonly errorBound: number;
  /** Each label that an example has or was answered with, the lowest recall first. */
  readonly labels: readonly LabelMetrics[];
  /** Mistakes, the commonest first. */
  readonly confusions: readonly Confusion[];
}

export function metricsOf(outcomes: readonly Outcome[]): Metrics {
  const answered = answeredOf(outcomes);
  const n = answered.length;
  const correct = answered.filter(({ right }) => right).length;
  const kept = answered.filter((each) => each.kept);
  const wrongAmongKept = kept.filter(({ right }) => !right).length;
  const weighed = answered.filter(({ probabilities }) => probabilities);
  const gaps = reliabilityOf(answered).map(
    ({ count, probability, accuracy }) => count * Math.abs(probability - accuracy),
  );
  const states = distinctStates(answered);
  const samples = [states, answered];
  const pairs = countPairs(answered);
  const ranges = samples.map(accuracyInterval);
  return {
    n,
    repeats: n - states.length,
    disputed: states.filter(isDisputed).length,
    correct,
    accuracy: shareOf(correct, n),
    interval: [Math.min(...ranges.map(([low]) => low)), Math.max(...ranges.map(([, high]) => high))],
    brier: shareOf(sum(weighed.map(squaredError)), weighed.length),
    ece: shareOf(sum(gaps), weighed.length),
    refusals: outcomes.filter(({ status }) => status === 'refused').length,
    failures: outcomes.filter(({ status }) => status === 'failed').length,
    taught: outcomes.filter(({ status }) => status === 'taught').length,
    kept: kept.length,
    coverage: shareOf(kept.length, n),
    wrongAmongKept,
    errorAmongKept: shareOf(wrongAmongKept, kept.length),
    errorBound: Math.max(...samples.map(boundAmongKept)),
    labels: labelMetricsOf(pairs),
    confusions: pairs.filter(({ label, answer }) => label !== answer),
  };
}

function labelMetricsOf(pairs: readonly Confusion[]): LabelMetrics[] {
  const total = (where: (pair: Confusion) => boolean): number => sum(pairs.filter(where).map(({ count }) => count));
  return [...new Set(pairs.flatMap(({ label, answer }) => [label, answer]))]
    .map((label) => {
      const n = total((pair) => pair.label === label);
      const answered = total((pair) => pair.answer === label);
      const correct = total((pair) => pair.label === label && pair.answer === label);
      return { label, n, answered, correct, recall: shareOf(correct, n), precision: shareOf(correct, answered) };
    })
    .sort((a, b) => (a.recall ?? Number.MAX_VALUE) - (b.recall ?? Number.MAX_VALUE) || b.n - a.n);
}

/** An answer that may be right or wrong is taken for whichever widens the range. */
type Sample = readonly { readonly kept: boolean; readonly right: boolean | undefined }[];

function accuracyInterval(sample: Sample): [low: number, high: number] {
  const [low] = interval(sample.filter(({ right }) => right).length, sample.length);
  const [, high] = interval(sample.filter(({ right }) => right !== false).length, sample.length);
  return [low, high];
}

function boundAmongKept(sample: Sample): number {
  const kept = sample.filter((each) => each.kept);
  return upperBound(kept.filter(({ right }) => !right).length, kept.length, 0.05);
}

/** For each bin of the top probability: its mean, and how often the most probable label was right. */
export function reliabilityOf(
  answered: readonly AnsweredOutcome[],
): { count: number; probability: number; accuracy: number }[] {
  const bins = Array.from({ length: BINS }, () => ({ count: 0, probability: 0, right: 0 }));
  for (const { probabilities, answer, label } of answered) {
    if (!probabilities) continue;
    const top = Math.max(...Object.values(probabilities));
    // In a tie, the answer that was given counts as the most probable.
    const likeliest = [labelText(answer), ...Object.keys(probabilities)].find(
      (each) => (probabilities[each] as number) >= top - FLOAT_NOISE,
    );
    const bin = bins[Math.min(Math.floor(top * BINS + FLOAT_NOISE), BINS - 1)] as (typeof bins)[number];
    bin.count++;
    bin.probability += top;
    bin.right += Number(likeliest === labelText(label));
  }
  return bins
    .filter(({ count }) => count > 0)
    .map(({ count, probability, right }) => ({ count, probability: probability / count, accuracy: right / count }));
}

export function countPairs(answered: readonly AnsweredOutcome[]): Confusion[] {
  const pairs = new Map<string, Confusion>();
  for (const { label, answer } of answered) {
    const key = JSON.stringify([label, answer]);
    pairs.set(key, { label, answer, count: (pairs.get(key)?.count ?? 0) + 1 });
  }
  return [...pairs.values()].sort((a, b) => b.count - a.count);
}

function squaredError({ probabilities = {}, label }: AnsweredOutcome): number {
  return sum(
    Object.entries(probabilities).map(([each, probability]) => (probability - Number(each === labelText(label))) ** 2),
  );
}
