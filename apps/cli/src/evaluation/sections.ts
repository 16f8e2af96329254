import type { DecisionQuestion } from '@decisions/sdk';
import {
  type Comparison,
  compare,
  type Evaluation,
  type Outcome,
  type QuestionEvaluation,
} from '@decisions/sdk/quality';
import { labelsOf } from '../describe-answer';
import { labelText } from '../label-text';
import type { Examples } from './examples';

/** One question as one side answered it, for the terminal, the JSON and the report. */
export interface Section {
  readonly id: string;
  readonly title: string;
  /** Every answer that either side can give. */
  readonly labels: readonly string[];
  readonly metrics: QuestionEvaluation;
  readonly outcomes: readonly Outcome[];
  /** With the first side. Present on the `--against` side. */
  readonly comparison: Comparison | undefined;
  /** The number in the input file of the example at this position. */
  rowOf(index: number): number;
}

export function sectionsOf(
  examples: Examples,
  evaluation: Evaluation,
  against?: { readonly name: string; readonly first: Evaluation },
): Section[] {
  const { provider, models, questions, outcomes } = evaluation;
  const comparisons = against && compare(against.first, evaluation).questions;
  const who = `${provider} (${models.join(', ') || 'model not reported'})${against ? `, against ${against.name}` : ''}`;
  const sides = against ? [evaluation, against.first] : [evaluation];
  return examples.questionIds.map((id) => ({
    id,
    title: `${id}, by ${who}`,
    labels: [...new Set(sides.flatMap(({ decision }) => labelsOf(decision.questions[id] as DecisionQuestion)))],
    metrics: questions[id] as QuestionEvaluation,
    outcomes: outcomes[id] ?? [],
    comparison: comparisons?.[id],
    rowOf: (index) => examples.all[index]?.row as number,
  }));
}

/** The changed answers, by row and in words. */
export function changesOf({ comparison, rowOf }: Section): { row: number; label: string; from: string; to: string }[] {
  return (comparison?.changed ?? []).map(({ index, label, from, to }) => ({
    row: rowOf(index),
    label: labelText(label),
    from: labelText(from),
    to: labelText(to),
  }));
}

/** What `--json` prints for one side. It holds no state. */
export function toJson({ provider, models, actions }: Evaluation, sections: readonly Section[]): object {
  const questions = sections.map((section) => {
    const { id, metrics, comparison } = section;
    const confusions = metrics.confusions.map(({ label, answer, count }) => ({
      label: labelText(label),
      answer: labelText(answer),
      count,
    }));
    return [id, { ...metrics, confusions, ...(comparison && { ...comparison, changed: changesOf(section) }) }];
  });
  return { provider, models, actions, questions: Object.fromEntries(questions) };
}
