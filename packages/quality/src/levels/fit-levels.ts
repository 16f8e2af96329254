import { DecisionError, levelLabels, type ProviderRequest, type ScoreQuestion } from '@decisions/protocol';
import { counted, groupBy, type ProviderQuestions, withoutUndefined } from '@decisions/protocol/internal';
import type { DecisionClient, DecisionDefinition, DecisionQuestions, LevelCalibration } from '@decisions/router';
import {
  type AnsweredBy,
  areSameCutPoints,
  levelAt,
  levelsInForce,
  maskSecrets,
  shapesOf,
  stateDigestOf,
  wordingOf,
} from '@decisions/router/internal';
import { haveSameAnswerer, withReplaced } from '../calibration/finding';
import { measureEach } from '../calibration/measure-each';
import { aboutAlias } from '../calibration/warnings';
import { type Evaluation, evaluationOf, taughtWarnings } from '../evaluation/evaluation';
import { asSent, type Example } from '../evaluation/example';
import { type AnyClient, type EvaluationOptions, planTrial, type Run, type Trial } from '../evaluation/trial';
import { crossValidate, teachingHalf } from './cross-validate';
import { fitCutPoints } from './fit-cut-points';

/** What the labels show about one rating, as one provider and model scored it. */
export interface LevelFinding {
  readonly question: string;
  readonly provider: string;
  readonly model: string;
  /** Labelled states. A repeated one counts once, and one that is taught or has labels that disagree not at all. */
  readonly labels: number;
  /** The share of them that get their exact level today. */
  readonly before: number;
  /** The same with fitted cut points, cross-validated. */
  readonly after: number;
  /** The gain is more than chance, so the decision has the fitted cut points. */
  readonly used: boolean;
  /** Those that the returned decision applies: the lowest score of each level but the first. */
  readonly cutPoints: readonly number[];
}

export interface LevelFitResult<Decision = DecisionDefinition> {
  /** A copy of the definition, with the cut points that are `used` under `levelCalibration`. Nothing has been stored. */
  readonly decision: Decision;
  /** One for each labelled rating, provider and model. */
  readonly findings: readonly LevelFinding[];
  /** For a person to read: what was passed over or left out, levels with no labels, and thresholds that now lapse. */
  readonly warnings: readonly string[];
  /** The run of each provider that was measured, under the cut points that were in force before. */
  readonly evaluations: readonly Evaluation[];
}

/**
 * Moves the cut points between each labelled rating's levels, where cross-validation shows a gain. It does so for the
 * provider and its fallback. Half of the states are then `taught`, and the others can still evaluate and calibrate.
 */
export async function fitLevels<
  Id extends string,
  Booleans extends boolean,
  Questions extends ProviderQuestions = DecisionQuestions,
  Pinned extends string = string,
>(
  client: DecisionClient<Id, Booleans>,
  decision: string | DecisionDefinition<Questions, Pinned>,
  examples: readonly Example<NoInfer<Questions>>[],
  options: EvaluationOptions<NoInfer<Id>> = {},
): Promise<LevelFitResult<DecisionDefinition<Questions, Pinned>>> {
  const trial = await planTrial(client as AnyClient, decision, examples, options);
  const { definition } = trial;
  const ratings = labelledRatings(trial);
  const { runs, passedOver } = await measureEach(trial);
  const evaluations = runs.map((run) => evaluationOf(trial, run));
  const fits = runs.flatMap((run) => ratings.flatMap((id) => fitRun(trial, run, id)));
  const entries = fits.flatMap(({ entry }) => entry ?? []);
  const levelCalibration = withReplaced(definition.levelCalibration ?? [], entries);
  const fitted: DecisionDefinition<ProviderQuestions> = { ...definition, ...(entries[0] && { levelCalibration }) };
  const warnings = [...passedOver, ...evaluations.flatMap(taughtWarnings), ...fits.flatMap((fit) => fit.warnings)];
  return {
    decision: fitted as DecisionDefinition<Questions, Pinned>,
    findings: fits.flatMap(({ finding }) => finding ?? []),
    warnings: [...new Set(warnings)],
    evaluations,
  };
}

function labelledRatings({ definition: { name, questions }, examples }: Trial): string[] {
  const ids = Object.keys(questions).filter(
    (id) => questions[id]?.type === 'score' && examples.some(({ labels }) => labels.has(id)),
  );
  if (ids.length > 0) return ids;
  const message = `The examples label no rating of "${name}". Only a rating has levels to fit.`;
  throw new DecisionError('decision_invalid', message);
}

type Answerer = AnsweredBy & { readonly model: string };

interface Scored {
  readonly state: ProviderRequest['state'];
  readonly stateId: number;
  /** Of the part that is read. A call may have its secrets masked or not, and is taught either way. */
  readonly digests: readonly [masked: string, plain: string];
  readonly model: string;
  readonly score: number;
  /** The label's position. */
  readonly level: number;
}

interface Fit {
  readonly finding?: LevelFinding;
  /** Present when the finding is `used`. */
  readonly entry?: LevelCalibration;
  readonly warnings: readonly string[];
}

/** One for each model that answered. */
function fitRun(trial: Trial, { provider, source, items, partRead, stateId }: Run, id: string): Fit[] {
  const names = levelLabels(trial.definition.questions[id] as ScoreQuestion);
  const scored = items.flatMap(({ index, result }): Scored[] => {
    const example = trial.examples[index];
    const label = example?.labels.get(id);
    const answer = result?.answers[id];
    if (!example || label === undefined || result?.model === undefined || answer?.type !== 'score' || answer.taught)
      return [];
    const level = names.indexOf(label as string);
    const state = asSent(example.state);
    const digests = [stateDigestOf(partRead(maskSecrets(state), id)), stateDigestOf(partRead(state, id))] as const;
    return [{ state, stateId: stateId(state, id), digests, model: result.model, score: answer.score, level }];
  });
  if (scored.length === 0) return [{ warnings: [`${provider} gave no score of ${id} that levels can be fitted on.`] }];
  return [...groupBy(scored, ({ model }) => model)].map(([model, own]) =>
    fitModel(trial.definition, id, { provider, model, source }, own),
  );
}

function fitModel(definition: DecisionDefinition, id: string, answerer: Answerer, scored: readonly Scored[]): Fit {
  const { questions, calibration, levelCalibration } = definition;
  const { provider, model } = answerer;
  const question = questions[id] as ScoreQuestion;
  const names = levelLabels(question);
  const byState = [...groupBy(scored, ({ stateId }) => stateId).values()];
  const states = byState.flatMap((copies) => {
    // Copies may have been scored differently, and which of them came first must not matter.
    const { state, digests, score, level } = copies.reduce((a, b) => (b.score < a.score ? b : a));
    if (copies.some((copy) => copy.level !== level)) return [];
    const now = levelsInForce({ request: { state, questions }, levelCalibration }, id, answerer);
    const isRightNow = levelAt(score, now?.cutPoints) === level;
    return [{ state, digests, digest: digests[0], score, level, now, isRightNow }];
  });
  const labels = states.length;
  const [repeats, disputed] = [scored.length - byState.length, byState.length - labels];
  const warnings = [
    repeats > 0 &&
      `${counted(repeats, 'answer')} to ${id} by ${provider} repeated an earlier state, as the model reads it. Repeats count once.`,
    disputed > 0 && `Left out ${counted(disputed, 'state')} whose labels of ${id} disagree. Give each state one label.`,
  ].filter((warning) => typeof warning === 'string');
  if (labels === 0) return { warnings };

  const right = states.filter(({ isRightNow }) => isRightNow).length;
  const { gain, isBeyondChance: used } = crossValidate(states, names.length);
  const figures = {
    question: id,
    provider,
    model,
    labels,
    before: right / labels,
    after: (right + gain) / labels,
    used,
  };
  if (!used) {
    const cutPoints = states.find(({ now }) => now)?.now?.cutPoints ?? names.slice(1).map((_, at) => at + 0.5);
    return { finding: { ...figures, cutPoints }, warnings };
  }

  const teaching = teachingHalf(states);
  const digests = new Set(teaching.flatMap((each) => each.digests));
  const entry = withoutUndefined({
    question: id,
    wording: wordingOf(question),
    ...answerer,
    shapes: shapesOf(states.map(({ state }) => state)),
    cutPoints: fitCutPoints(teaching, names.length),
    taughtBy: [...digests].sort().join(' '),
  });
  const unlabelled = names.filter((_, at) => !teaching.some(({ level }) => level === at));
  const { cutPoints } = entry;
  const cautions = [
    unlabelled.length > 0 &&
      `The cut points of ${id} were fitted on no row labelled ${unlabelled.join(' or ')}, which may now seldom be given. Label more such rows.`,
    calibration?.some((each) => haveSameAnswerer(each, entry) && !areSameCutPoints(each.cutPoints, cutPoints)) &&
      `The threshold of ${id} for ${provider} was calibrated under other cut points, so it lapses. Calibrate again.`,
    aboutAlias(entry),
  ].filter((warning) => typeof warning === 'string');
  return { finding: { ...figures, cutPoints }, entry, warnings: [...warnings, ...cautions] };
}
