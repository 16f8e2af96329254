import { DecisionError, type DecisionQuestion } from '@decisions/protocol';
import type { ProviderQuestions } from '@decisions/protocol/internal';
import type { DecisionClient, DecisionDefinition, DecisionQuestions } from '@decisions/router';
import { shapesOf, wordingOf } from '@decisions/router/internal';
import { type Evaluation, evaluationOf } from '../evaluation/evaluation';
import { asSent, type Example } from '../evaluation/example';
import { answeredOf } from '../evaluation/outcome';
import { type Observation, observationOf } from '../evaluation/repeats';
import {
  type AnyClient,
  type EvaluationOptions,
  isSwitchedOff,
  planTrial,
  runTrial,
  sourceOf,
  type Trial,
} from '../evaluation/trial';
import { type CalibrationFinding, checkMaxError, findingOf, mergeFindings } from './finding';
import { warningsOf } from './warnings';

export interface CalibrationOptions<Id extends string = string> extends EvaluationOptions<Id> {
  /** The error to stay under, among kept answers. Between 0 and 1; default 0.05. */
  readonly maxError?: number | undefined;
}

export interface CalibrationResult<Decision = DecisionDefinition> {
  /** A copy of the definition, with what the findings settle under `calibration`. Nothing has been stored. */
  readonly decision: Decision;
  /** One for each labelled question, provider and model. */
  readonly findings: readonly CalibrationFinding[];
  /** For a person to read: a provider that was passed over, repeats, an alias, or a saved threshold that the labels contradict. */
  readonly warnings: readonly string[];
  /** The run of each provider that was measured, under the thresholds that were in force before. */
  readonly evaluations: readonly Evaluation[];
}

/**
 * Finds, for each labelled question, the threshold that keeps the most answers while the error among them is under
 * `maxError` with 95% confidence. It does so for the provider and its fallback, which share `budgetActions` and `budgetUsd`.
 */
export async function calibrate<
  Id extends string,
  Booleans extends boolean,
  Questions extends ProviderQuestions = DecisionQuestions,
  Pinned extends string = string,
>(
  client: DecisionClient<Id, Booleans>,
  decision: string | DecisionDefinition<Questions, Pinned>,
  examples: readonly Example<NoInfer<Questions>>[],
  { maxError: wanted, ...options }: CalibrationOptions<NoInfer<Id>> = {},
): Promise<CalibrationResult<DecisionDefinition<Questions, Pinned>>> {
  const maxError = checkMaxError(wanted);
  const trial = await planTrial(client as AnyClient, decision, examples, options);
  const { evaluations, passedOver } = await evaluateEach(trial);
  const judged = evaluations.flatMap((evaluation) => judge(trial, evaluation, maxError));
  const findings = judged.map(({ finding }) => finding);
  const { definition } = trial;
  const calibration = mergeFindings(definition.calibration ?? [], findings);
  const warnings = judged.flatMap(({ finding, answers }) => warningsOf(finding, answers, definition.calibration));
  return {
    // Even an empty `calibration` would change the form of the answers.
    decision: { ...definition, ...(calibration.length > 0 && { calibration }) } as DecisionDefinition<never, never>,
    findings,
    warnings: [...new Set([...passedOver, ...warnings])],
    evaluations,
  };
}

async function evaluateEach(trial: Trial): Promise<{ evaluations: Evaluation[]; passedOver: string[] }> {
  const evaluations: Evaluation[] = [];
  const errors = new Map<string, DecisionError>();
  for (const pin of trial.pins) {
    try {
      const evaluation = evaluationOf(trial, pin, await runTrial(trial, pin));
      if (evaluation.models.length > 0) evaluations.push(evaluation);
      else errors.set(pin.provider, unnamedModel(pin.provider));
    } catch (error) {
      // A fallback that cannot be measured is no reason to throw away what has been paid for.
      const isDispensable = evaluations.length > 0 && error instanceof DecisionError && !trial.options.signal?.aborted;
      if (!isDispensable && !isSwitchedOff(error)) throw error;
      errors.set(pin.provider, error);
    }
  }
  if (evaluations.length === 0)
    throw [...errors.values()].find((error) => !isSwitchedOff(error)) ?? [...errors.values()][0];
  return { evaluations, passedOver: [...errors].map(([id, { message }]) => `Passing over ${id}. ${message}`) };
}

function unnamedModel(provider: string): DecisionError {
  const message = `${provider} does not say which model answers, so no threshold could be bound to one.`;
  return new DecisionError('decision_rejected', message, { provider });
}

function judge(
  trial: Trial,
  { provider, models, outcomes }: Evaluation,
  maxError: number,
): { finding: CalibrationFinding; answers: readonly Observation[] }[] {
  const source = sourceOf(trial, provider);
  return Object.entries(outcomes).flatMap(([question, all]) => {
    const wording = wordingOf(trial.definition.questions[question] as DecisionQuestion);
    return models.map((model) => {
      const answers = answeredOf(all)
        .filter((each) => each.model === model)
        .map(observationOf);
      const shapes = shapesOf(answers.map(({ state }) => asSent(state)));
      const topic = { question, wording, provider, model, source, shapes, maxError };
      return { finding: findingOf(topic, answers, trial.definition.calibration), answers };
    });
  });
}
