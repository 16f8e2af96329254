import type { Threshold } from '@decisions/router';
import { thresholdsOf } from '@decisions/router/internal';
import { asSent } from './example';
import { answeredOf, type Outcome } from './outcome';
import type { Run, Trial } from './trial';

export interface ThresholdInForce extends Threshold {
  /**
   * Only `calibration` carries a guarantee. With `lapsed`, the field of that name says why. With `none`, as for a
   * yes-or-no that is not calibrated, every answer is kept and `threshold` is 0.
   */
  readonly from: 'calibration' | 'lapsed' | 'minConfidence' | 'requireCalibration' | 'none';
  /** How many answers it judged. */
  readonly answers: number;
}

const NO_THRESHOLD = { from: 'none', threshold: 0 } as const;

/** The thresholds that judged one question's answers, the commonest first. */
export function thresholdsInForce(
  trial: Trial,
  { provider, source, items }: Run,
  id: string,
  outcomes: readonly Outcome[],
): ThresholdInForce[] {
  const { questions, calibration, levelCalibration } = trial.definition;
  const counted = new Map<string, ThresholdInForce>();
  for (const { index, state, model } of answeredOf(outcomes)) {
    const call = { request: { state: asSent(state), questions }, calibration, levelCalibration, ...trial.judging };
    // An answer has `uncertain` only if a threshold was applied to it.
    const wasJudged = 'uncertain' in (items[index]?.result?.answers[id] ?? {});
    const applied = wasJudged ? thresholdsOf(call, { provider, model, source })[id] : undefined;
    const threshold = applied ? { from: originOf(applied), ...applied } : NO_THRESHOLD;
    const key = JSON.stringify(threshold);
    counted.set(key, { ...threshold, answers: (counted.get(key)?.answers ?? 0) + 1 });
  }
  return [...counted.values()].sort((a, b) => b.answers - a.answers);
}

function originOf({ threshold, maxError, lapsed }: Threshold): ThresholdInForce['from'] {
  if (lapsed) return 'lapsed';
  if (maxError !== undefined) return 'calibration';
  return threshold === null ? 'requireCalibration' : 'minConfidence';
}
