import { groupBy } from '@decisions/protocol/internal';
import { softmax } from '../probabilities';
import { addAll, addInto, dot, dots, rowsOf } from '../vectors';
import type { Input } from './correction';
import { minimise } from './minimise';

/** A label whose probability is this near to right adds nothing to the gradient that is worth its time. */
const NEGLIGIBLE = 1e-4;
/** Samples whose gradients are added together. */
const BLOCK = 32;

export interface Sample extends Input {
  readonly label: number;
}

/** Lets other work run, if this has held the thread for long. It throws if learning has been aborted. */
export type Pause = () => Promise<void> | undefined;

export interface Regression {
  /** All of the samples' labels. */
  readonly labels: readonly number[];
  readonly samples: readonly Sample[];
  /** On half the weights' squared length, against the summed loss. */
  readonly penalty: number;
  /** The weights of a similar fit, to start from. */
  readonly start?: readonly Float64Array[] | undefined;
}

/** Softmax regression on top of the unlearned log-odds. Every label counts the same, however many samples it has. */
export async function fitWeights(
  { labels, samples, penalty, start }: Regression,
  pause: Pause,
): Promise<Float64Array[]> {
  const byLabel = groupBy(samples, ({ label }) => label);
  const first = new Float64Array(labels.length * (samples[0]?.features.length ?? 0));
  for (const [row, weights] of (start ?? []).entries()) first.set(weights, row * weights.length);

  const best = await minimise(async (point, gradient) => {
    const [weights, slopes] = [rowsOf(point, labels.length), rowsOf(gradient, labels.length)];
    addInto(gradient, point, penalty);
    let loss = (penalty / 2) * dot(point, point);
    for (let first = 0; first < samples.length; first += BLOCK) {
      const terms = labels.map((): { vectors: Float64Array[]; factors: number[] } => ({ vectors: [], factors: [] }));
      for (const { logOdds, features, label } of samples.slice(first, first + BLOCK)) {
        const share = samples.length / labels.length / (byLabel.get(label) as Sample[]).length;
        const scores = dots(weights, features).map(
          (change, row) => (logOdds[labels[row] as number] as number) + change,
        );
        softmax(scores, 1).forEach((probability, row) => {
          const isRight = labels[row] === label;
          const error = probability - Number(isRight);
          if (isRight) loss -= share * Math.log(probability);
          if (Math.abs(error) <= NEGLIGIBLE) return;
          terms[row]?.vectors.push(features);
          terms[row]?.factors.push(share * error);
        });
      }
      for (const [row, { vectors, factors }] of terms.entries()) addAll(slopes[row] as Float64Array, vectors, factors);
      await pause();
    }
    return loss;
  }, first);
  return rowsOf(best, labels.length);
}
