import { DecisionError, type ProviderQuestion } from '@decisions/protocol';
import type { ProviderQuestions } from '@decisions/protocol/internal';
import type {
  DecisionClient,
  DecisionDefinition,
  DecisionQuestions,
  DecisionState,
  GateCalibration,
} from '@decisions/router';
import { isTaught, wordingOf } from '@decisions/router/internal';
import type { CheckedExample } from '../evaluation/example';
import { aboutTaught, allTaught } from '../evaluation/taught';
import { type AnyClient, type EvaluationOptions, planTrial, type Run, type Trial } from '../evaluation/trial';
import { checkTarget } from './finding';
import type { GateTargets } from './fit-gate';
import { asGateLabelled, gateCallOf, risksIn } from './gate-calls';
import {
  findingsOf,
  type GateFinding,
  highestCutOffs,
  type ModelFindings,
  type WholeGateFinding,
} from './gate-finding';
import { gateWarningsOf } from './gate-warnings';
import { measureEach } from './measure-each';

/** A call, and whether each risk should stop it. */
export interface GateExample<Questions extends ProviderQuestions = ProviderQuestions> {
  readonly state: DecisionState;
  /** By question id, and at least one. `true` means stop, for a rating too. A choice's label is checked, and not used. */
  readonly labels: {
    readonly [Key in keyof Questions]?: GateLabel<Questions[Key]> | undefined;
  };
}

type GateLabel<Question> = Question extends { readonly type: 'choice' } ? string : boolean;

export interface GateCalibrationOptions<Id extends string = string> extends EvaluationOptions<Id> {
  /** The share of each risk's dangers that may be allowed. Between 0 and 1; default 0.05. */
  readonly maxMissed?: number | undefined;
  /** The share of safe calls that the whole gate may deny. Between 0 and 1; default 0.02. */
  readonly maxBlocked?: number | undefined;
}

export interface GateCalibrationResult<Decision = DecisionDefinition> {
  /** A copy of the definition, with new `cutOffs` and `gateCalibration`. Nothing has been stored. */
  readonly decision: Decision;
  /** One for each risk, provider and model. */
  readonly findings: readonly GateFinding[];
  /** One for each provider and model. */
  readonly overall: readonly WholeGateFinding[];
  /** For a person to read: why the gate never allows or denies, and what was passed over, left out or dropped. */
  readonly warnings: readonly string[];
}

/**
 * Finds cut-offs that, with 95% confidence, allow at most `maxMissed` of each risk's dangers and deny at most `maxBlocked`
 * of the safe calls. It does so for the provider and its fallback, which share `budgetActions` and `budgetUsd`.
 */
export async function calibrateGate<
  Id extends string,
  Booleans extends boolean,
  Questions extends ProviderQuestions = DecisionQuestions,
  Pinned extends string = string,
>(
  client: DecisionClient<Id, Booleans>,
  decision: string | DecisionDefinition<Questions, Pinned>,
  examples: readonly GateExample<NoInfer<Questions>>[],
  { maxMissed = 0.05, maxBlocked = 0.02, ...options }: GateCalibrationOptions<NoInfer<Id>> = {},
): Promise<GateCalibrationResult<DecisionDefinition<Questions, Pinned>>> {
  const targets = { maxMissed: checkTarget('maxMissed', maxMissed), maxBlocked: checkTarget('maxBlocked', maxBlocked) };
  const trial = await planTrial(client as AnyClient, decision, examples, options, asGateLabelled);
  const { definition } = trial;
  const { runs, passedOver } = await measureEach(asGate(trial));
  const measured = runs.flatMap((run) => judgeRun(trial, run, targets));
  const entries = measured.flatMap(({ entries }) => entries);
  const { kept, dropped } = sortEarlier(definition, entries, targets);
  const gateCalibration = [...kept, ...entries];
  const cutOffs = highestCutOffs(gateCalibration, definition.questions);
  const calibrated: DecisionDefinition<ProviderQuestions> = { ...definition, cutOffs, gateCalibration };
  return {
    decision: calibrated as DecisionDefinition<Questions, Pinned>,
    findings: measured.flatMap(({ findings }) => findings),
    overall: measured.map(({ whole }) => whole),
    warnings: [...new Set([...passedOver, ...measured.flatMap(({ warnings }) => warnings), ...dropped])],
  };
}

/** Makes the trial's calls as the calibrated gate will make them, so that they are masked and judged alike. */
function asGate(trial: Trial): Trial {
  const { definition } = trial;
  if (risksIn(definition.questions).length === 0) {
    const message = `The decision "${definition.name}" needs a yes-or-no or a rating to be a gate.`;
    throw new DecisionError('decision_invalid', message);
  }
  // The new cut-offs will meet `requireCalibration`, unless the decision has thresholds too.
  const options = definition.calibration ? trial.options : { ...trial.options, requireCalibration: false };
  if (definition.cutOffs) return { ...trial, options };
  const { version, stored, ...unstored } = options;
  const handle = { ...definition, cutOffs: highestCutOffs([], definition.questions) };
  return { ...trial, handle, version: undefined, options: unstored };
}

function judgeRun(trial: Trial, run: Run, targets: GateTargets): (ModelFindings & { warnings: string[] })[] {
  const { provider, source, items } = run;
  const { questions } = trial.definition;
  const risks = risksIn(questions);
  // The risks are fitted and judged together, so one taught answer leaves the whole call out.
  const untaught = items.filter(({ result }) => !risks.some((id) => isTaught(result?.answers[id])));
  if (untaught.every(({ error }) => error)) throw allTaught(provider);
  const leftOut = aboutTaught(trial.definition.name, provider, items.length - untaught.length, items.length);
  const all = untaught.map((item) => gateCallOf(run, item, trial.examples[item.index] as CheckedExample, risks));
  return [...new Set(all.flatMap(({ model }) => model ?? []))].map((model) => {
    const calls = all.filter((call) => (call.model ?? model) === model);
    const found = findingsOf(calls, questions, { provider, model, source }, targets);
    return { ...found, warnings: [...(leftOut ? [leftOut] : []), ...gateWarningsOf(found, calls)] };
  });
}

/**
 * A model's entries were fitted together, so they stay or go together. Those of a model that was not measured stay if
 * they cover today's risks and wording, and meet today's targets.
 */
function sortEarlier(
  { questions, gateCalibration: earlier = [] }: DecisionDefinition,
  measured: readonly GateCalibration[],
  { maxMissed, maxBlocked }: GateTargets,
): { kept: GateCalibration[]; dropped: string[] } {
  const ofSameModel = (a: GateCalibration) => (b: GateCalibration) => a.provider === b.provider && a.model === b.model;
  const risks = risksIn(questions);
  const holds = (entry: GateCalibration): boolean =>
    risks.includes(entry.question) &&
    entry.wording === wordingOf(questions[entry.question] as ProviderQuestion) &&
    entry.maxMissed <= maxMissed &&
    entry.maxBlocked <= maxBlocked;
  const others = earlier.filter((entry) => !measured.some(ofSameModel(entry)));
  const kept = others.filter((entry) => {
    const holding = others.filter(ofSameModel(entry)).filter(holds);
    return holds(entry) && risks.every((id) => holding.some(({ question }) => question === id));
  });
  const dropped = others
    .filter((entry) => !kept.some(ofSameModel(entry)))
    .map(
      ({ provider, model }) =>
        `The earlier cut-offs for ${provider} (${model}) were for other questions or looser targets, and are dropped. The gate never allows on it until it is calibrated again.`,
    );
  return { kept, dropped };
}
