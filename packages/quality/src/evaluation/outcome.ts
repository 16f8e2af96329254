import type { DecisionError, DecisionQuestion } from '@decisions/protocol';
import type { BatchItem, DecisionAnswer, DecisionState, Label } from '@decisions/router';
import { certaintyOf, isKept, isTaught, verdictOf } from '@decisions/router/internal';
import { asSent } from './example';
import type { Run } from './trial';

export interface Labelled {
  /** The example's position, from 0. */
  readonly index: number;
  readonly state: DecisionState;
  readonly label: Label;
}

/** One answer beside its label. */
export interface AnsweredOutcome extends Labelled {
  readonly status: 'answered';
  /** Equal for repeats: examples of which the provider read the same. */
  readonly stateId: number;
  readonly answer: Label;
  readonly right: boolean;
  /** `run` would not mark it uncertain. */
  readonly kept: boolean;
  /** What thresholds apply to: `confidence`, or for yes-or-no `|2 × odds − 1|`. Absent when not reported. */
  readonly certainty: number | undefined;
  /** By label, or `yes` and `no`. Absent when not reported. */
  readonly probabilities: Readonly<Record<string, number>> | undefined;
  /** As the provider reported it. */
  readonly model: string | undefined;
}

/** What became of one labelled question of one example. `taught`: its label taught what answered, so it is in no figure. */
export type Outcome =
  | AnsweredOutcome
  | (Labelled & { readonly status: 'refused' })
  | (Labelled & { readonly status: 'taught' })
  | (Labelled & { readonly status: 'failed'; readonly error: DecisionError });

export function outcomeOf(run: Run, item: BatchItem, id: string, label: Label): Outcome {
  const labelled = { index: item.index, state: item.state as DecisionState, label };
  if (item.error) return { ...labelled, status: 'failed', error: item.error };
  const given = item.result.answers[id] as DecisionAnswer<DecisionQuestion, true>;
  const answer = verdictOf(given);
  if (answer === undefined) return { ...labelled, status: 'refused' };
  if (isTaught(given)) return { ...labelled, status: 'taught' };
  return {
    ...labelled,
    status: 'answered',
    stateId: run.stateId(asSent(labelled.state), id),
    answer,
    right: answer === label,
    kept: isKept(given),
    certainty: certaintyOf(given),
    probabilities: probabilitiesOf(given),
    model: item.result.model,
  };
}

export function answeredOf(outcomes: readonly Outcome[]): AnsweredOutcome[] {
  return outcomes.filter((outcome) => outcome.status === 'answered');
}

export function probabilitiesOf(
  answer: DecisionAnswer<DecisionQuestion, true>,
): Readonly<Record<string, number>> | undefined {
  if (answer.type === 'odds') return { yes: answer.odds, no: 1 - answer.odds };
  return 'probabilities' in answer ? answer.probabilities : undefined;
}
