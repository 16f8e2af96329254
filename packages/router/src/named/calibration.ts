import type { DecisionQuestion } from '@decisions/protocol';
import { closedObject, mapMembers } from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import { wordingOf } from '../request/wording';
import type { AnyAnswer } from '../result/answer';

/** A threshold that `decisions calibrate` found. It holds only for this wording, provider and model. */
export interface Calibration {
  readonly question: string;
  /** A digest of the question as it was asked. */
  readonly wording: string;
  readonly provider: string;
  /** As the provider reported it. */
  readonly model: string;
  /**
   * Answers below it are uncertain. It applies to `confidence`, or for yes-or-no to `|2 × odds − 1|`. It is `null` when
   * even the surest answers were wrong too often, and then all are uncertain.
   */
  readonly threshold: number | null;
  /** The error among kept answers that it stays under, with 95% confidence. */
  readonly maxError: number;
  /** How many labelled answers it was found from. */
  readonly labels: number;
}

const share = z.number().check(z.gte(0), z.lte(1));

export const calibrationSchema: z.ZodMiniType<Calibration[]> = z.array(
  closedObject({
    question: z.string(),
    wording: z.string(),
    provider: z.string(),
    model: z.string(),
    threshold: z.nullable(share),
    maxError: share,
    labels: z.int(),
  }),
);

/** The entries whose questions have not been reworded. */
export function stillValid(
  calibration: readonly Calibration[],
  questions: Readonly<Record<string, DecisionQuestion>>,
): Calibration[] {
  return calibration.filter(
    ({ question, wording }) =>
      Object.hasOwn(questions, question) && wording === wordingOf(questions[question] as DecisionQuestion),
  );
}

/** What thresholds apply to, from 0 to 1. Absent when there is nothing to judge by. */
export function certaintyOf(answer: AnyAnswer): number | undefined {
  // Rounded, so that odds of 0.85 and 0.15 both meet a threshold of 0.7.
  if (answer.type === 'odds') return Math.round(Math.abs(2 * answer.odds - 1) * 1e12) / 1e12;
  return 'confidence' in answer ? answer.confidence : undefined;
}

/** Sets `uncertain` by the thresholds of whoever answered, and by `minConfidence` where there is none. */
export function withCalibration(
  answers: Readonly<Record<string, AnyAnswer>>,
  calibration: readonly Calibration[],
  { provider, model, minConfidence }: { provider: string; model: string | undefined; minConfidence: number },
): Record<string, AnyAnswer> {
  return mapMembers(answers, (answer, id) => {
    const entry = calibration.find(
      (each) => each.question === id && each.provider === provider && each.model === model,
    );
    const certainty = certaintyOf(answer);
    const threshold = entry ? entry.threshold : minConfidence;
    const uncertain = certainty === undefined || threshold === null || certainty < threshold;
    const isWeighed = answer.type !== 'refused' && answer.type !== 'boolean';
    return isWeighed ? { ...answer, uncertain, calibrated: entry !== undefined } : answer;
  });
}
