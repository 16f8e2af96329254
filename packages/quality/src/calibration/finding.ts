import { DecisionError } from '@decisions/protocol';
import { withoutUndefined } from '@decisions/protocol/internal';
import type { Calibration } from '@decisions/router';
import { judgeOnce, type Observation } from '../evaluation/repeats';
import {
  type CurvePoint,
  curveOf,
  fewestLabels,
  isOutOfReach,
  isOverTarget,
  type Judged,
  labelsNeeded,
  pickThreshold,
  pointAt,
} from '../statistics/threshold';

const DEFAULT_MAX_ERROR = 0.05;

/** What the labels show about one question, as one provider and model answered it. */
export interface CalibrationFinding extends Calibration {
  /**
   * `found`: `threshold` meets the target. `out_of_reach`: with 95% confidence, no threshold does. `undecided`: the labels
   * show neither, so nothing is saved. `refuted`: they show neither, but the saved threshold misses its target, so it is
   * withdrawn. `threshold` is null for the last three.
   */
  readonly outcome: 'found' | 'out_of_reach' | 'undecided' | 'refuted';
  /** Labelled answers that the threshold keeps. Here and in `labels`, a repeated state counts once. */
  readonly kept: number;
  /** Mistakes among those. */
  readonly wrong: number;
  /** When undecided or refuted: about how many labels like these would give a threshold. Absent if a million would not. */
  readonly labelsNeeded?: number;
  /** When undecided or refuted: the fewest labels that could ever do, with every answer kept and right. */
  readonly minimumLabels?: number;
}

/** Whose answers were judged, and the target. */
export type FindingTopic = Omit<Calibration, 'threshold' | 'labels' | 'coverage'>;

export function checkMaxError(maxError: unknown = DEFAULT_MAX_ERROR): number {
  if (typeof maxError === 'number' && maxError > 0 && maxError < 1) return maxError;
  throw new DecisionError('decision_invalid', 'options.maxError must be a number between 0 and 1, such as 0.05.');
}

/**
 * `observations` must be a random sample of the topic's answers, without refusals. The finding holds however missing or
 * disputed labels turn out: their answers are wrong for a threshold, and right for giving up.
 */
export function findingOf(
  topic: FindingTopic,
  observations: readonly Observation[],
  earlier: readonly Calibration[] = [],
): CalibrationFinding {
  const { maxError } = topic;
  const states = judgeOnce(observations);
  const labels = states.length;
  const curve = curveOf(assuming(false, states));
  const everyCopy = observations.map(({ certainty, answer, label }) => ({ certainty, right: answer === label }));
  const withRepeats = curveOf(everyCopy);
  const best = pickThreshold(curve, maxError, withRepeats);
  const known = { ...withoutUndefined(topic), labels };
  if (best) {
    // Live calls are compared with this share, and they count every repeat.
    const coverage = pointAt(best.threshold, everyCopy).kept / everyCopy.length;
    return { ...known, ...best, coverage, outcome: 'found' };
  }
  const none = { ...known, threshold: null, coverage: 0, kept: 0, wrong: 0 };
  if (isOutOfReach(curveOf(assuming(true, states)), labels, maxError)) return { ...none, outcome: 'out_of_reach' };
  return withoutUndefined({
    ...none,
    outcome: refutation(topic, observations, earlier) ? 'refuted' : 'undecided',
    labelsNeeded: labelsNeeded(curve, labels, maxError, withRepeats),
    minimumLabels: fewestLabels(maxError),
  });
}

/** What the topic's saved threshold keeps, if that is over its own target with 95% confidence. */
export function refutation(
  topic: FindingTopic,
  observations: readonly Observation[],
  earlier: readonly Calibration[],
): CurvePoint | undefined {
  const saved = earlier.find((entry) => haveSameAnswerer(entry, topic) && entry.wording === topic.wording);
  if (!saved || saved.threshold === null) return undefined;
  const point = pointAt(saved.threshold, assuming(true, judgeOnce(observations)));
  return isOverTarget(point, saved.maxError) ? point : undefined;
}

/** Settles the answers whose labels leave it open. */
function assuming(
  isRight: boolean,
  states: readonly { certainty: number | undefined; right: boolean | undefined }[],
): Judged[] {
  return states.map(({ certainty, right = isRight }) => ({ certainty, right }));
}

/** A definition's `calibration`, with the entries that these findings settle replaced. Undecided ones settle nothing. */
export function mergeFindings(earlier: readonly Calibration[], findings: readonly CalibrationFinding[]): Calibration[] {
  const settled = findings.filter(({ outcome }) => outcome !== 'undecided').map(toEntry);
  return [...earlier.filter((entry) => !settled.some((each) => haveSameAnswerer(each, entry))), ...settled];
}

function haveSameAnswerer(a: FindingTopic, b: FindingTopic): boolean {
  return a.question === b.question && a.provider === b.provider && a.model === b.model;
}

function toEntry(finding: CalibrationFinding): Calibration {
  const {
    outcome: _outcome,
    kept: _kept,
    wrong: _wrong,
    labelsNeeded: _needed,
    minimumLabels: _least,
    ...entry
  } = finding;
  return entry;
}
