import type { DecisionQuestion } from '@decisions/sdk';
import { taughtWarnings } from '@decisions/sdk/internal';
import {
  type Comparison,
  compare,
  type Evaluation,
  type Outcome,
  type QuestionEvaluation,
} from '@decisions/sdk/quality';
import { labelsOf } from '../describe/answer';
import { labelText } from '../describe/label-text';
import type { LoadedDecision } from '../session/load-decision';
import type { Examples } from './examples';
import { repeatWarnings } from './summary';

/** An outcome, with the number of its row in the input file. */
export type RowOutcome = Outcome & { readonly row: number };

/** One question as one side answered it, for the terminal, the JSON and the report. */
export interface Section {
  readonly id: string;
  readonly question: DecisionQuestion;
  /** Every answer that either side can give. */
  readonly labels: readonly string[];
  readonly metrics: QuestionEvaluation;
  readonly outcomes: readonly RowOutcome[];
  /** With the first side. Present on the `--against` side. */
  readonly comparison: (Omit<Comparison, 'changed'> & { readonly changed: readonly ChangedRow[] }) | undefined;
}

/** An answer that differs between the sides, in words. */
interface ChangedRow extends Readonly<Record<'label' | 'from' | 'to', string>> {
  readonly row: number;
  readonly state: Outcome['state'];
}

export interface Scored {
  readonly decision: LoadedDecision;
  readonly evaluation: Evaluation;
}

/** One side's results. */
export interface Run extends Scored {
  /** Who answered, and whatever else tells this side from the other. */
  readonly name: string;
  readonly sections: readonly Section[];
}

export type Runs = readonly [only: Run] | readonly [first: Run, against: Run];

export function runsOf(examples: Examples, first: Scored, second: Scored | undefined): Runs {
  const sides = second ? [first, second] : [first];
  const rowOf = (index: number): number => examples.all[index]?.row as number;
  const byRow = (comparison: Comparison): Section['comparison'] => ({
    ...comparison,
    changed: comparison.changed.map(({ index, state, label, from, to }) => ({
      row: rowOf(index),
      state,
      label: labelText(label),
      from: labelText(from),
      to: labelText(to),
    })),
  });
  const toRun = (side: Scored, name: string, comparisons?: Readonly<Record<string, Comparison>>): Run => ({
    ...side,
    name,
    sections: examples.questionIds.map((id) => ({
      id,
      question: questionOf(side, id),
      labels: [...new Set(sides.flatMap((each) => labelsOf(questionOf(each, id))))],
      metrics: side.evaluation.questions[id] as QuestionEvaluation,
      outcomes: (side.evaluation.outcomes[id] ?? []).map((outcome) => ({ ...outcome, row: rowOf(outcome.index) })),
      comparison: comparisons?.[id] && byRow(comparisons[id]),
    })),
  });
  if (!second) return [toRun(first, answererOf(first))];
  const [firstName, secondName] = namesOf(first, second);
  return [toRun(first, firstName), toRun(second, secondName, compare(first.evaluation, second.evaluation).questions)];
}

function questionOf({ evaluation }: Scored, id: string): DecisionQuestion {
  return evaluation.decision.questions[id] as DecisionQuestion;
}

function namesOf(first: Scored, second: Scored): [string, string] {
  const isOneDecision = referenceOf(first) === referenceOf(second);
  const nameOf = (side: Scored): string =>
    isOneDecision ? answererOf(side) : `${referenceOf(side)} on ${answererOf(side)}`;
  // An alias and the version behind it report the same model.
  return [nameOf(first), nameOf(first) === nameOf(second) ? `${nameOf(second)} as --against` : nameOf(second)];
}

export function answererOf({ evaluation: { provider, models } }: Scored): string {
  return `${provider} (${models.join(', ') || 'model not reported'})`;
}

/** As the command takes it: a file, or `name@version`. */
export function referenceOf({ decision, evaluation }: Scored): string {
  return decision.path ?? `${evaluation.decision.name}@${evaluation.version}`;
}

/** Of taught and repeated rows. Each is given once, though both sides have the same rows. */
export function rowWarningsIn(runs: Runs): string[] {
  const warnings = runs.flatMap(({ evaluation, sections }) => [
    ...taughtWarnings(evaluation),
    ...sections.flatMap(({ id, metrics }) => repeatWarnings(id, metrics)),
  ]);
  return [...new Set(warnings)];
}

/** What `--json` prints for one side. It holds no state. */
export function toJson({ evaluation: { provider, models, actions }, sections }: Run): object {
  const questions = sections.map(({ id, metrics, comparison }) => {
    const labels = metrics.labels.map((each) => ({ ...each, label: labelText(each.label) }));
    const confusions = metrics.confusions.map(({ label, answer, count }) => ({
      label: labelText(label),
      answer: labelText(answer),
      count,
    }));
    const changed = comparison?.changed.map(({ state: _, ...change }) => change);
    const { repeats, taught } = metrics;
    return [id, { ...metrics, labels, confusions, ...comparison, changed, repeats, taught }];
  });
  return { provider, models, actions, questions: Object.fromEntries(questions) };
}
