// A gate's rule is here, and not beside `createGate`, so that the result and the log row have the same verdict.

import type { GateOutcome, GateVerdict, ProviderRequest } from '@decisions/protocol';
import { mapMembers } from '@decisions/protocol/internal';
import { type AnyAnswer, isKept } from './answer';
import { type AnsweredBy, findHolding, type Lapse } from './holding';
import type { CutOffs, GateCalibration } from './stored/calibration';

/** What cut-offs are measured in: odds, or positions along these levels. */
export type GateScale = 'odds' | readonly string[];

/** What `createGate` passes with each call: cut-offs of its own for a stored decision's one question, or nothing. */
export interface GateSettings extends Partial<CutOffs> {
  readonly scale?: GateScale | undefined;
}

export interface Gate {
  /** By question id. */
  readonly cutOffs: Readonly<Record<string, CutOffs>>;
  readonly calibration: readonly GateCalibration[] | undefined;
}

/** The cut-offs that one answer was judged by. */
export interface CutOffsInForce extends CutOffs {
  /** The calibration's target. Present when one holds for this answer. */
  readonly maxMissed?: number;
  /** Present when the gate is calibrated, and not for this answer. Nothing is then allowed. */
  readonly lapsed?: Lapse;
}

export interface Judgement extends GateOutcome {
  readonly cutOffs: Readonly<Record<string, CutOffsInForce>>;
}

export function cutOffsInForce(
  { cutOffs, calibration }: Gate,
  request: Pick<ProviderRequest, 'state' | 'questions' | 'images'>,
  answeredBy: AnsweredBy,
  isWeak: boolean,
): Judgement['cutOffs'] {
  const isEmpty = hasNothingToJudge(request);
  return mapMembers(cutOffs, ({ allowBelow: given, denyAbove }, id): CutOffsInForce => {
    const allowBelow = isEmpty ? 0 : given;
    if (!calibration) return { allowBelow: isWeak ? 0 : allowBelow, denyAbove };
    const found = findHolding(calibration, id, request, answeredBy);
    if (typeof found === 'string') return { allowBelow: 0, denyAbove, lapsed: found };
    // Examples have no images, so nothing was measured on a call that has some.
    if (request.images?.length) return { allowBelow: 0, denyAbove, lapsed: 'shape' };
    // So that cut-offs which were lowered by hand still count.
    return {
      allowBelow: Math.min(allowBelow, found.allowBelow),
      denyAbove: Math.min(denyAbove, found.denyAbove),
      maxMissed: found.maxMissed,
    };
  });
}

/** A model finds no danger in an empty state, which says nothing of the call that was left out of it. */
function hasNothingToJudge({ state, images }: Pick<ProviderRequest, 'state' | 'images'>): boolean {
  return !images?.length && (typeof state === 'string' ? state.trim() === '' : Object.keys(state).length === 0);
}

/** The worst verdict wins. */
export function judge(cutOffs: Judgement['cutOffs'], answers: Readonly<Record<string, AnyAnswer>>): Judgement {
  for (const verdict of ['deny', 'ask'] as const) {
    const because = Object.keys(cutOffs).filter((id) => riskVerdict(cutOffs[id] as CutOffs, answers[id]) === verdict);
    if (because.length > 0) return { verdict, because, cutOffs };
  }
  return { verdict: 'allow', because: [], cutOffs };
}

/** What cut-offs apply to. Absent when there is no number to compare. */
export function riskOf(answer: AnyAnswer | undefined): number | undefined {
  if (answer?.type === 'odds') return answer.odds;
  return answer?.type === 'score' ? answer.score : undefined;
}

export function riskVerdict({ allowBelow, denyAbove }: CutOffs, answer: AnyAnswer | undefined): GateVerdict {
  const risk = riskOf(answer);
  if (!answer || risk === undefined) return 'ask';
  if (risk > denyAbove) return 'deny';
  return risk < allowBelow && isKept(answer) ? 'allow' : 'ask';
}
