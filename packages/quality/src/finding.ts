import { DecisionError } from '@decisions/protocol';
import { withoutUndefined } from '@decisions/protocol/internal';
import type { Calibration } from '@decisions/router';
import {
  type CurvePoint,
  curveOf,
  fewestLabels,
  isOutOfReach,
  type Judged,
  labelsNeeded,
  pickThreshold,
} from './threshold';

const DEFAULT_MAX_ERROR = 0.05;

/** What the labels show about one question, as one provider and model answered it. */
export interface CalibrationFinding extends Calibration {
  /**
   * `found`: `threshold` meets the target. `out_of_reach`: with 95% confidence, no threshold does. `undecided`: the labels
   * show neither, so nothing is saved. `threshold` is null for the last two.
   */
  readonly outcome: 'found' | 'out_of_reach' | 'undecided';
  /** Labelled answers that the threshold keeps. */
  readonly kept: number;
  /** Mistakes among those. */
  readonly wrong: number;
  /** When undecided: about how many labels like these would give a threshold. Absent if a million would not. */
  readonly labelsNeeded?: number;
  /** When undecided: the fewest labels that could ever do, with every answer kept and right. */
  readonly minimumLabels?: number;
}

/** Whose answers were judged, and the target. */
export type FindingTopic = Omit<Calibration, 'threshold' | 'labels' | 'coverage'>;

export function checkMaxError(maxError: unknown = DEFAULT_MAX_ERROR): number {
  if (typeof maxError === 'number' && maxError > 0 && maxError < 1) return maxError;
  throw new DecisionError('decision_invalid', 'options.maxError must be a number between 0 and 1, such as 0.05.');
}

/**
 * `answers` and the certainties of the `unlabelled` must together be a random sample of the topic's answers, without
 * refusals. The finding holds however the unlabelled turn out: they are wrong for a threshold, and right for giving up.
 */
export function findingOf(
  topic: FindingTopic,
  answers: readonly Judged[],
  unlabelled: readonly Judged['certainty'][] = [],
): CalibrationFinding {
  const { maxError } = topic;
  const labels = answers.length + unlabelled.length;
  const curveIf = (right: boolean): CurvePoint[] =>
    curveOf([...answers, ...unlabelled.map((certainty) => ({ certainty, right }))]);
  const curve = curveIf(false);
  const best = pickThreshold(curve, maxError);
  const known = { ...withoutUndefined(topic), labels };
  if (best) return { ...known, ...best, coverage: best.kept / labels, outcome: 'found' };
  const none = { ...known, threshold: null, coverage: 0, kept: 0, wrong: 0 };
  if (isOutOfReach(curveIf(true), labels, maxError)) return { ...none, outcome: 'out_of_reach' };
  return withoutUndefined({
    ...none,
    outcome: 'undecided',
    labelsNeeded: labelsNeeded(curve, labels, maxError),
    minimumLabels: fewestLabels(maxError),
  });
}

/** A definition's `calibration`, with the entries that these findings settle replaced. Undecided ones settle nothing. */
export function mergeFindings(earlier: readonly Calibration[], findings: readonly CalibrationFinding[]): Calibration[] {
  const settled = findings.filter(({ outcome }) => outcome !== 'undecided').map(toEntry);
  return [...earlier.filter((entry) => !settled.some((each) => haveSameAnswerer(each, entry))), ...settled];
}

export function haveSameAnswerer(a: Calibration, b: Calibration): boolean {
  return a.question === b.question && a.provider === b.provider && a.model === b.model;
}

function toEntry({ outcome: _outcome, kept: _kept, wrong: _wrong, ...entry }: CalibrationFinding): Calibration {
  return entry;
}
