import { binomialCdf, RISK } from './binomial';

/** From strict to lax. It is fixed, since the guarantee does not survive a grid that was chosen from the data. */
const GRID: readonly number[] = Array.from({ length: 101 }, (_, step) => (100 - step) / 100);
/** The thresholds that are each given an equal part of `RISK`. */
const STARTS: ReadonlySet<number> = new Set([1, 0.99, 0.95, 0.9, 0.8, 0.7, 0.55, 0.4, 0.2, 0]);
const MAX_LABELS = 1_000_000;
/** With fewer labels, a threshold that keeps none of them could still keep 5% of all answers. */
const FEWEST_TO_GIVE_UP = 59;

export interface Judged {
  /** Absent when the provider gave nothing to judge by, so that no threshold keeps the answer. */
  readonly certainty: number | undefined;
  /** Absent when the labels leave it open, and then it is taken to be `ifOpen`. */
  readonly right: boolean | undefined;
}

export interface CurvePoint {
  readonly threshold: number;
  readonly kept: number;
  readonly wrong: number;
}

export function curveOf(answers: readonly Judged[], ifOpen = false): CurvePoint[] {
  return GRID.map((threshold) => pointAt(threshold, answers, ifOpen));
}

export function pointAt(threshold: number, answers: readonly Judged[], ifOpen = false): CurvePoint {
  const kept = answers.filter(({ certainty }) => certainty !== undefined && certainty >= threshold);
  return { threshold, kept: kept.length, wrong: kept.filter(({ right = ifOpen }) => !right).length };
}

/**
 * The threshold that keeps the most answers while their error is under `maxError`, with 95% confidence.
 *
 * Each threshold gets an exact binomial test. Going down the grid, one that passes hands its share of the risk to the
 * next, and one that fails loses it. This is Wiens's fallback procedure: the chance that any passes wrongly is at most
 * `RISK`, so the guarantee holds for whichever is picked.
 *
 * `curve` counts each state once. A threshold must pass `withRepeats` too, or a common mistake would count as a rare one.
 */
export function pickThreshold(
  curve: readonly CurvePoint[],
  maxError: number,
  withRepeats = curve,
): CurvePoint | undefined {
  let best: CurvePoint | undefined;
  let risk = 0;
  const fails = ({ wrong, kept }: CurvePoint): boolean => binomialCdf(wrong, kept, maxError) > risk;
  for (const [at, point] of curve.entries()) {
    if (STARTS.has(point.threshold)) risk += RISK / STARTS.size;
    if (risk === 0 || fails(point) || fails(withRepeats[at] as CurvePoint)) risk = 0;
    else if (point.kept > (best?.kept ?? 0)) best = point;
  }
  return best;
}

/** Whether these answers are wrong more often than `maxError`, with 95% confidence. */
export function isOverTarget({ kept, wrong }: CurvePoint, maxError: number): boolean {
  return binomialCdf(kept - wrong, kept, 1 - maxError) <= RISK;
}

/** Whether every threshold that keeps anything is over the target. All must fail, so each test can take the whole risk. */
export function isOutOfReach(curve: readonly CurvePoint[], labels: number, maxError: number): boolean {
  return labels >= FEWEST_TO_GIVE_UP && curve.every((point) => point.kept === 0 || isOverTarget(point, maxError));
}

/** The fewest labels that could ever do: all of them kept, and all right. */
export function fewestLabels(maxError: number): number {
  return Math.ceil(Math.log(RISK / STARTS.size) / Math.log1p(-maxError));
}

/** About how many labels would give a threshold, if more looked like these. Absent when no number would. */
export function labelsNeeded(
  curve: readonly CurvePoint[],
  labels: number,
  maxError: number,
  withRepeats = curve,
): number | undefined {
  const isUnder = ({ kept, wrong }: CurvePoint): boolean => wrong < kept * maxError;
  const hopeful = curve.some(
    (point, at) => STARTS.has(point.threshold) && isUnder(point) && isUnder(withRepeats[at] as CurvePoint),
  );
  for (let total = labels + 1; hopeful && total <= MAX_LABELS; total = Math.ceil(total * 1.05)) {
    const scale = total / labels;
    const grow = ({ threshold, kept, wrong }: CurvePoint): CurvePoint => ({
      threshold,
      kept: Math.floor(kept * scale),
      wrong: Math.ceil(wrong * scale),
    });
    if (pickThreshold(curve.map(grow), maxError, withRepeats.map(grow))) return total;
  }
  return undefined;
}
