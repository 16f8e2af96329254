import type { DecisionQuestion } from '@decisions/protocol';
import type { ProviderQuestions } from '@decisions/protocol/internal';
import type { DecisionClient, DecisionDefinition, DecisionQuestions } from '@decisions/router';
import { levelsInForce, shapesOf, wordingOf } from '@decisions/router/internal';
import { type Evaluation, evaluationOf, taughtWarnings } from '../evaluation/evaluation';
import { asSent, type Example } from '../evaluation/example';
import { answeredOf } from '../evaluation/outcome';
import { distinctStates, type Observation } from '../evaluation/repeats';
import { type AnyClient, type EvaluationOptions, planTrial, type Run } from '../evaluation/trial';
import {
  type CalibrationFinding,
  checkTarget,
  DEFAULT_MAX_ERROR,
  type FindingTopic,
  findingOf,
  mergeFindings,
  refutation,
} from './finding';
import { measureEach } from './measure-each';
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
  /** For a person to read: a provider that was passed over, taught rows, repeats, an alias, or a saved threshold that the labels contradict. */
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
  { maxError = DEFAULT_MAX_ERROR, ...options }: CalibrationOptions<NoInfer<Id>> = {},
): Promise<CalibrationResult<DecisionDefinition<Questions, Pinned>>> {
  checkTarget('maxError', maxError);
  const trial = await planTrial(client as AnyClient, decision, examples, options);
  const { runs, passedOver } = await measureEach(trial);
  const { definition } = trial;
  const evaluations = runs.map((run) => evaluationOf(trial, run));
  const samples = runs.flatMap((run, at) => samplesOf(definition, run, evaluations[at] as Evaluation, maxError));
  const notes = [...passedOver, ...evaluations.flatMap(taughtWarnings)];
  return { ...calibrateOn(definition, samples, notes), evaluations };
}

/** A random sample of one model's answers to one question, without refusals. */
export interface Sample {
  readonly topic: FindingTopic;
  readonly observations: readonly Observation[];
  /** For a person: why it may not be a fair one. */
  readonly doubts?: readonly string[];
}

/** Makes a finding from each sample. `notes` come first among the warnings. */
export function calibrateOn(
  definition: DecisionDefinition,
  samples: readonly Sample[],
  notes: readonly string[],
): Omit<CalibrationResult<DecisionDefinition<never, never>>, 'evaluations'> {
  const { calibration: earlier = [] } = definition;
  const warnings = [...notes];
  const findings = samples.map(({ topic, observations, doubts = [] }) => {
    const states = distinctStates(observations);
    const refuted = refutation(topic, states, earlier);
    const finding = findingOf(topic, observations, states, refuted);
    warnings.push(...doubts, ...warningsOf(finding, states, observations.length - states.length, refuted));
    return finding;
  });
  const calibration = mergeFindings(earlier, findings);
  // Even an empty `calibration` would change the form of the answers.
  const decision = { ...definition, ...(calibration.length > 0 && { calibration }) };
  return { decision: decision as DecisionDefinition<never, never>, findings, warnings: [...new Set(warnings)] };
}

function samplesOf(
  { questions, levelCalibration }: DecisionDefinition,
  { provider, source, models }: Run,
  { outcomes, questions: metrics }: Evaluation,
  maxError: number,
): Sample[] {
  return Object.entries(outcomes).flatMap(([question, all]) => {
    if (metrics[question]?.n === 0 && metrics[question].taught > 0) return [];
    const wording = wordingOf(questions[question] as DecisionQuestion);
    return models.map((model) => {
      const answerer = { provider, model, source };
      const own = answeredOf(all).filter((each) => each.model === model);
      const fits = own.map(({ state }) =>
        levelsInForce({ request: { state: asSent(state), questions }, levelCalibration }, question, answerer),
      );
      // A threshold is bound to one set of cut points, so the shapes of state that those do not cover get none.
      const fit = fits.find(Boolean);
      const observations = own.filter((_, at) => fits[at] === fit);
      const shapes = shapesOf(observations.map(({ state }) => asSent(state)));
      return { topic: { question, wording, ...answerer, shapes, maxError, cutPoints: fit?.cutPoints }, observations };
    });
  });
}
