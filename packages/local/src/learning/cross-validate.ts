// Finds how hard to fit, and whether fitting helps at all, on samples that each fit has not seen.

import type { QuestionKind } from '@decisions/protocol';
import { groupBy } from '@decisions/protocol/internal';
import { likeliest, meanLevel, softmax } from '../probabilities';
import { type Correction, correctedScores } from './correction';
import { isGain } from './is-gain';
import { fitWeights, type Pause, type Sample } from './regression';

const FOLDS = 5;
/** From the most cautious. Each fit starts from the one before. */
const PENALTIES: readonly number[] = [10, 1, 0.1, 0.01];
const TEMPERATURES: readonly number[] = Array.from({ length: 13 }, (_, step) => 2 ** (step / 3 - 1));
/** A label with fewer examples than this is left as it was. */
const MIN_LABELS = 3;

export interface Task {
  readonly kind: QuestionKind;
  /** One for each state. */
  readonly samples: readonly Sample[];
  /** Each option's own text, as one more example of it. They are never scored. */
  readonly descriptions: readonly Sample[];
  readonly pause: Pause;
  /** Hears what share of the work is done. */
  onProgress(share: number): void;
}

interface Attempt {
  readonly penalty: number;
  readonly temperature: number;
  readonly brier: number;
  /** For each sample, from the fit that left it out. */
  readonly scores: readonly number[][];
  /** For each fold. */
  readonly weights: readonly Float64Array[][];
}

/**
 * The order of the samples decides the folds, so that each label is spread evenly if they are sorted by label.
 * There is no `correction` when the gain is within chance.
 */
export async function crossValidate(task: Task): Promise<{ before: number; after: number; correction?: Correction }> {
  const { kind, samples, descriptions, pause, onProgress } = task;
  const labels = [...groupBy(samples, ({ label }) => label)].flatMap(([label, own]) =>
    own.length >= MIN_LABELS ? [label] : [],
  );
  const unlearned = samples.map(({ logOdds }) => verdictOf(kind, softmax(logOdds, 1)));
  const accuracyOf = (verdicts: readonly number[]): number =>
    samples.filter(({ label }, index) => label === verdicts[index]).length / samples.length;
  const before = accuracyOf(unlearned);
  if (labels.length < 2) return { before, after: before };

  const train = (penalty: number, start?: readonly Float64Array[], fold?: number): Promise<Float64Array[]> => {
    const taught = [...samples.filter((_, index) => index % FOLDS !== fold), ...descriptions];
    return fitWeights({ labels, samples: taught.filter(({ label }) => labels.includes(label)), penalty, start }, pause);
  };
  let best: Attempt | undefined;
  for (const [step, penalty] of PENALTIES.entries()) {
    const scores: number[][] = [];
    const weights: Float64Array[][] = [];
    for (let fold = 0; fold < FOLDS; fold++) {
      const fitted = await train(penalty, best?.weights[fold], fold);
      weights.push(fitted);
      for (let index = fold; index < samples.length; index += FOLDS) {
        scores[index] = correctedScores(samples[index] as Sample, { labels, weights: fitted });
        await pause();
      }
      onProgress((step * FOLDS + fold + 1) / (PENALTIES.length * FOLDS + 1));
    }
    const attempt = { penalty, scores, weights, ...(await bestTemperature(task, scores)) };
    if (best && attempt.brier >= best.brier) break;
    best = attempt;
  }

  const { penalty, temperature, scores, weights } = best as Attempt;
  const learned = scores.map((each) => verdictOf(kind, softmax(each, temperature)));
  const after = accuracyOf(learned);
  const truth = samples.map(({ label }) => label);
  if (!isGain(truth, unlearned, learned)) return { before, after };
  return { before, after, correction: { labels, temperature, weights: await train(penalty, weights[0]) } };
}

/** By the Brier score, which a few wrong labels cannot dominate. */
async function bestTemperature(
  { samples, pause }: Task,
  scores: readonly number[][],
): Promise<Pick<Attempt, 'temperature' | 'brier'>> {
  let best = { temperature: 1, brier: Infinity };
  for (const temperature of TEMPERATURES) {
    let brier = 0;
    for (const [index, { label }] of samples.entries()) {
      for (const [each, probability] of softmax(scores[index] as number[], temperature).entries())
        brier += (probability - Number(each === label)) ** 2;
      await pause();
    }
    if (brier < best.brier) best = { temperature, brier };
  }
  return best;
}

/** The label that a client would report: for a rating, the level nearest to its score. */
function verdictOf(kind: QuestionKind, probabilities: readonly number[]): number {
  return kind === 'score' ? Math.round(meanLevel(probabilities)) : likeliest(probabilities);
}
