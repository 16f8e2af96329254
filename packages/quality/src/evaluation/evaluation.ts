import { toActions, toMicro } from '@decisions/protocol/internal';
import type { DecisionDefinition } from '@decisions/router';
import { type Metrics, metricsOf } from './metrics';
import { type Outcome, outcomeOf } from './outcome';
import { aboutTaught } from './taught';
import { type ThresholdInForce, thresholdsInForce } from './thresholds-in-force';
import type { Run, Trial } from './trial';

export interface QuestionEvaluation extends Metrics {
  /** What decided which answers are kept, the commonest first. There are several only if models or shapes of state were mixed. */
  readonly thresholds: readonly ThresholdInForce[];
}

/** How one provider did. `Labelled` is the ids of the questions that the examples label. */
export interface Evaluation<Labelled extends PropertyKey = string> {
  /** The definition that was run. */
  readonly decision: DecisionDefinition;
  /** Present for a stored decision. */
  readonly version: number | undefined;
  readonly provider: string;
  /** The models that answered, as the provider named them. */
  readonly models: readonly string[];
  /** What the calls were charged. */
  readonly actions: number;
  /** Calls that were answered from the cache. */
  readonly cached: number;
  readonly questions: { readonly [Key in Labelled]: QuestionEvaluation };
  /** For each question, one for each example that labels it, in order. */
  readonly outcomes: { readonly [Key in Labelled]: readonly Outcome[] };
}

/** For a person: the rows of each question that were left out as taught. */
export function taughtWarnings({ provider, questions }: Evaluation): string[] {
  return Object.entries(questions).flatMap(
    ([id, { n, taught }]) => aboutTaught(id, provider, taught, n + taught) ?? [],
  );
}

export function evaluationOf(trial: Trial, run: Run): Evaluation {
  const { provider, models, items } = run;
  const { definition, version, examples } = trial;
  const outcomesOf = (id: string): Outcome[] =>
    items.flatMap((item) => {
      const label = examples[item.index]?.labels.get(id);
      return label === undefined ? [] : [outcomeOf(run, item, id, label)];
    });
  const labelled = Object.keys(definition.questions)
    .map((id) => [id, outcomesOf(id)] as const)
    .filter(([, outcomes]) => outcomes.length > 0);
  const questions = labelled.map(([id, outcomes]): [string, QuestionEvaluation] => [
    id,
    { ...metricsOf(outcomes), thresholds: thresholdsInForce(trial, run, id, outcomes) },
  ]);
  const results = items.flatMap(({ result }) => result ?? []);
  return {
    decision: definition,
    version,
    provider,
    models,
    actions: toActions(results.reduce((total, { actions }) => total + toMicro(actions), 0)),
    cached: results.filter(({ cached }) => cached).length,
    questions: Object.fromEntries(questions),
    outcomes: Object.fromEntries(labelled),
  };
}
