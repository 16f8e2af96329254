import { mapMembers, withoutUndefined } from '@decisions/protocol/internal';
import type { AnyAnswer } from './answer';
import { type AnsweredBy, findHolding, type Lapse } from './holding';
import { areSameCutPoints, type Levelling, levelsInForce } from './levels';
import type { Calibration } from './stored/calibration';

/** What decided whether one answer was uncertain. */
export interface Threshold {
  /** Answers below it are uncertain, and with `null` all are. */
  readonly threshold: number | null;
  /** The calibration's target. Absent when the question has never been calibrated. */
  readonly maxError?: number;
  /** The share of answers that the calibration kept. Absent if it has lapsed or does not say. */
  readonly coverage?: number;
  /** Present when no calibration of the question holds for this call. */
  readonly lapsed?: Lapse;
  /** Of a rating whose level came from fitted cut points. */
  readonly cutPoints?: readonly number[];
}

export type Thresholds = Readonly<Record<string, Threshold>>;

interface Judging extends Levelling {
  readonly calibration?: readonly Calibration[] | undefined;
  readonly minConfidence: number;
  readonly requireCalibration: boolean;
}

/** The threshold in force for each question. A calibration that has lapsed never loosens it. */
export function thresholdsOf(call: Judging, answerer: AnsweredBy): Thresholds {
  return mapMembers(call.request.questions, (_, id) => withoutUndefined(thresholdOf(call, id, answerer)));
}

function thresholdOf(call: Judging, id: string, answerer: AnsweredBy): Threshold {
  const { request, calibration = [], minConfidence, requireCalibration } = call;
  const saved = calibration.filter(({ question }) => question === id);
  const cutPoints = levelsInForce(call, id, answerer)?.cutPoints;
  if (saved.length === 0) return { threshold: requireCalibration ? null : minConfidence, cutPoints };
  const found = findHolding(saved, id, request, answerer);
  if (typeof found !== 'string' && areSameCutPoints(found.cutPoints, cutPoints))
    return { threshold: found.threshold, maxError: found.maxError, coverage: found.coverage, cutPoints };
  const strictest = Math.max(minConfidence, ...saved.map(({ threshold }) => threshold ?? Infinity));
  return {
    threshold: requireCalibration || strictest === Infinity ? null : strictest,
    maxError: Math.min(...saved.map(({ maxError }) => maxError)),
    lapsed: typeof found === 'string' ? found : 'levels',
    cutPoints,
  };
}

/** What thresholds apply to, from 0 to 1. Absent when there is nothing to judge by. */
export function certaintyOf(answer: AnyAnswer): number | undefined {
  // Rounded, so that odds of 0.85 and 0.15 both meet a threshold of 0.7.
  if (answer.type === 'odds') return Math.round(Math.abs(2 * answer.odds - 1) * 1e12) / 1e12;
  return 'confidence' in answer ? answer.confidence : undefined;
}

/** Sets `uncertain` and `calibrated`. */
export function withThresholds(
  answers: Readonly<Record<string, AnyAnswer>>,
  thresholds: Thresholds,
): Record<string, AnyAnswer> {
  return mapMembers(answers, (answer, id) => {
    if (answer.type === 'refused') return answer;
    const { threshold, maxError, lapsed } = thresholds[id] as Threshold;
    const certainty = certaintyOf(answer);
    const uncertain = certainty === undefined || threshold === null || certainty < threshold;
    return { ...answer, uncertain, calibrated: maxError !== undefined && !lapsed };
  });
}
