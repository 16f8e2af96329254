import type { Judged } from '@decisions/sdk/internal';
import { certaintyOf, DEFAULT_MIN_CONFIDENCE } from '@decisions/sdk/internal';
import { type Answer, probabilitiesOf, verdict } from '../describe-answer';
import type { Example } from './examples';
import type { Trial } from './trial';

/** One answer beside its label. */
export interface Observation extends Judged {
  readonly example: Example;
  readonly label: string;
  readonly given: string;
  readonly probabilities: Readonly<Record<string, number>> | undefined;
  /** The current threshold lets it through. */
  readonly kept: boolean;
  readonly model: string | undefined;
}

export interface Observed {
  readonly answered: readonly Observation[];
  readonly refusals: number;
  readonly failures: number;
}

export function observe(id: string, examples: readonly Example[], { results, settings, decision }: Trial): Observed {
  const minConfidence = settings.minConfidence ?? decision.definition.minConfidence ?? DEFAULT_MIN_CONFIDENCE;
  const answered: Observation[] = [];
  let refusals = 0;
  let failures = 0;
  for (const [index, example] of examples.entries()) {
    const label = example.labels.get(id);
    if (label === undefined) continue;
    const result = results[index];
    const answer: Answer | undefined = result?.answers[id];
    if (!answer) failures++;
    else if (answer.type === 'refused') refusals++;
    else {
      const given = verdict(answer);
      const certainty = certaintyOf(answer);
      const kept = !(answer.uncertain ?? (certainty ?? 0) < minConfidence);
      answered.push({
        example,
        label,
        given,
        right: given === label,
        certainty,
        kept,
        probabilities: probabilitiesOf(answer),
        model: result?.model,
      });
    }
  }
  return { answered, refusals, failures };
}
