import type { Threshold } from '@decisions/router';
import { thresholdsOf } from '@decisions/router/internal';
import { asSent } from './example';
import type { AnsweredOutcome } from './outcome';
import { sourceOf, type Trial } from './trial';

export interface ThresholdInForce extends Threshold {
  /** Only `calibration` carries a guarantee. With `lapsed`, the field of that name says why. */
  readonly from: 'calibration' | 'lapsed' | 'minConfidence' | 'requireCalibration';
  /** How many answers it judged. */
  readonly answers: number;
}

/** The thresholds that judged one question's answers, the commonest first. */
export function thresholdsInForce(
  trial: Trial,
  provider: string,
  id: string,
  answered: readonly AnsweredOutcome[],
): ThresholdInForce[] {
  const { questions, calibration } = trial.definition;
  const source = sourceOf(trial, provider);
  const counted = new Map<string, ThresholdInForce>();
  for (const { state, model } of answered) {
    const call = { request: { state: asSent(state), questions }, calibration, ...trial.judging };
    const threshold = thresholdsOf(call, { provider, model, source })[id] as Threshold;
    const key = JSON.stringify(threshold);
    counted.set(key, { from: originOf(threshold), ...threshold, answers: (counted.get(key)?.answers ?? 0) + 1 });
  }
  return [...counted.values()].sort((a, b) => b.answers - a.answers);
}

function originOf({ threshold, maxError, lapsed }: Threshold): ThresholdInForce['from'] {
  if (lapsed) return 'lapsed';
  if (maxError !== undefined) return 'calibration';
  return threshold === null ? 'requireCalibration' : 'minConfidence';
}
