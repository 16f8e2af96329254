import { DecisionError } from '@decisions/protocol';
import { withoutUndefined } from '@decisions/protocol/internal';
import type { Calibration } from '@decisions/router';
import { areSameCutPoints } from '@decisions/router/internal';
import type { DistinctState, Observation } from '../evaluation/repeats';
import {
  type CurvePoint,
  curveOf,
  fewestLabels,
  isOutOfReach,
  isOverTarget,
  labelsNeeded,
  pickThreshold,
  pointAt,
} from '../statistics/threshold';
import { type LabelCatch, uncaughtAt } from './uncaught';

export const DEFAULT_MAX_ERROR = 0.05;

/** What the labels show about one question, as one provider and model answered it. */
export interface CalibrationFinding extends Calibration {
  /**
   * `found`: `threshold` meets the target. `out_of_reach`: with 95% confidence, no threshold does. `undecided`: the labels
   * show neither, so nothing is saved. `vacuous`: a threshold meets it, but its answers almost never catch some label, so
   * nothing is saved. `refuted`: there is no new threshold, and the saved one misses its target or is vacuous, so it is
   * withdrawn. `threshold` is null for all but the first.
   */
  readonly outcome: 'found' | 'out_of_reach' | 'undecided' | 'vacuous' | 'refuted';
  /** When vacuous, or refuted for that reason: the labels that the kept answers almost never catch. */
  readonly uncaught?: readonly LabelCatch[];
  /** Labelled answers that the threshold keeps. Here and in `labels`, a repeated state counts once. */
  readonly kept: number;
  /** Mistakes among those. */
  readonly wrong: number;
  /** When there are too few labels: about how many labels like these would give a threshold. Absent if a million would not. */
  readonly labelsNeeded?: number;
  /** When there are too few labels: the fewest labels that could ever do, with every answer kept and right. */
  readonly minimumLabels?: number;
}

/** Whose answers were judged, and the target. */
export type FindingTopic = Omit<Calibration, 'threshold' | 'labels' | 'coverage'>;

/** A target for a rate of mistakes. */
export function checkTarget(name: string, share: unknown): number {
  if (typeof share === 'number' && share > 0 && share < 1) return share;
  throw new DecisionError('decision_invalid', `options.${name} must be a number between 0 and 1, such as 0.05.`);
}

/**
 * `observations` must be a random sample of the topic's answers, without refusals. The finding holds however missing or
 * disputed labels turn out: their answers are wrong for a threshold, and right for giving up.
 */
export function findingOf(
  topic: FindingTopic,
  observations: readonly Observation[],
  states: readonly DistinctState[],
  refuted: Refutation | undefined,
): CalibrationFinding {
  const { maxError } = topic;
  const labels = states.length;
  const curve = curveOf(states);
  const everyCopy = observations.map(({ certainty, answer, label }) => ({ certainty, right: answer === label }));
  const withRepeats = curveOf(everyCopy);
  const best = pickThreshold(curve, maxError, withRepeats);
  const known = { ...withoutUndefined(topic), labels };
  const uncaught = best ? uncaughtAt(best.threshold, states) : [];
  if (best && uncaught.length === 0) {
    // Live calls are compared with this share, and they count every repeat.
    const coverage = pointAt(best.threshold, everyCopy).kept / everyCopy.length;
    return { ...known, ...best, coverage, outcome: 'found' };
  }
  const none = { ...known, threshold: null, coverage: 0, kept: 0, wrong: 0 };
  if (isOutOfReach(curveOf(states, true), labels, maxError)) return { ...none, outcome: 'out_of_reach' };
  if (best) return { ...none, outcome: refuted ? 'refuted' : 'vacuous', uncaught };
  if (refuted?.uncaught.length) return { ...none, outcome: 'refuted', uncaught: refuted.uncaught };
  return withoutUndefined({
    ...none,
    outcome: refuted ? 'refuted' : 'undecided',
    labelsNeeded: labelsNeeded(curve, labels, maxError, withRepeats),
    minimumLabels: fewestLabels(maxError),
  });
}

export type Refutation = CurvePoint & { readonly uncaught: readonly LabelCatch[] };

/** What the topic's saved threshold keeps, if that is over its own target with 95% confidence, or leaves labels uncaught. */
export function refutation(
  topic: FindingTopic,
  states: readonly DistinctState[],
  earlier: readonly Calibration[],
): Refutation | undefined {
  const saved = earlier.find((entry) => haveSameAnswerer(entry, topic) && entry.wording === topic.wording);
  if (!saved || saved.threshold === null || !areSameCutPoints(saved.cutPoints, topic.cutPoints)) return undefined;
  const point = pointAt(saved.threshold, states, true);
  if (isOverTarget(point, saved.maxError)) return { ...point, uncaught: [] };
  const uncaught = uncaughtAt(saved.threshold, states);
  return uncaught.length > 0 ? { ...point, uncaught } : undefined;
}

/** Whether it is saved. */
export function isSettled({ outcome }: CalibrationFinding): boolean {
  return outcome !== 'undecided' && outcome !== 'vacuous';
}

/** A definition's `calibration`, with the entries that these findings settle replaced. */
export function mergeFindings(earlier: readonly Calibration[], findings: readonly CalibrationFinding[]): Calibration[] {
  const settled = findings
    .filter(isSettled)
    .map(({ outcome, uncaught, kept, wrong, labelsNeeded, minimumLabels, ...entry }) => entry);
  return withReplaced(earlier, settled);
}

export function withReplaced<Entry extends Answerer>(earlier: readonly Entry[], entries: readonly Entry[]): Entry[] {
  return [...earlier.filter((old) => !entries.some((each) => haveSameAnswerer(each, old))), ...entries];
}

type Answerer = Pick<Calibration, 'question' | 'provider'> & { readonly model: string | null };

/** A definition holds one entry of a kind for each of these. */
export function haveSameAnswerer(a: Answerer, b: Answerer): boolean {
  return a.question === b.question && a.provider === b.provider && a.model === b.model;
}
