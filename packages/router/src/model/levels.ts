// Turns a rating's score into its level, by the cut points that hold for the call.
import { levelLabels, type ProviderRequest } from '@decisions/protocol';
import { mapMembers, namedPart } from '@decisions/protocol/internal';
import type { AnyAnswer } from './answer';
import { stateDigestOf } from './digest';
import { type AnsweredBy, findHolding } from './holding';
import type { LevelCalibration } from './stored/calibration';

export interface Levelling {
  readonly request: Pick<ProviderRequest, 'state' | 'questions'>;
  readonly levelCalibration?: readonly LevelCalibration[] | undefined;
}

/** Absent when none holds, and then the nearest level is given. */
export function levelsInForce(call: Levelling, id: string, answerer: AnsweredBy): LevelCalibration | undefined {
  const found = call.levelCalibration && findHolding(call.levelCalibration, id, call.request, answerer);
  return typeof found === 'string' ? undefined : found;
}

/** Counted from 0. A score that is exactly on a cut point gets the higher level. */
export function levelAt(score: number, cutPoints: readonly number[] | undefined): number {
  return cutPoints ? cutPoints.filter((point) => point <= score).length : Math.round(score);
}

/** Either may be absent, for the nearest level. */
export function areSameCutPoints(a: readonly number[] | undefined, b: readonly number[] | undefined): boolean {
  return a?.join() === b?.join();
}

/** Sets each rating's `level`, and marks it `taught` if its cut points were fitted on this state, or on the part that it names. */
export function withLevels(
  answers: Readonly<Record<string, AnyAnswer>>,
  call: Levelling,
  answerer: AnsweredBy,
): Record<string, AnyAnswer> {
  const { state, questions } = call.request;
  let digest: string | undefined;
  return mapMembers(answers, (answer, id) => {
    const question = questions[id];
    if (answer.type !== 'score' || question?.type !== 'score') return answer;
    const fit = levelsInForce(call, id, answerer);
    const level = levelLabels(question)[levelAt(answer.score, fit?.cutPoints)] as string;
    if (!fit) return { ...answer, level };
    digest ??= stateDigestOf(state);
    const part = namedPart(state, question);
    const isTaught = fit.taughtBy.includes(digest) || (part !== state && fit.taughtBy.includes(stateDigestOf(part)));
    return { ...answer, level, ...(isTaught && { taught: true as const }) };
  });
}
