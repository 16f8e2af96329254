// A gate's rule is here, and not beside `createGate`, so that the log row can hold the verdict.

import type { AnyAnswer } from './answer';

export interface CutOffs {
  readonly allowBelow: number;
  readonly denyAbove: number;
}

/** What cut-offs are measured in: odds, or positions along these levels. */
export type GateScale = 'odds' | readonly string[];

/** What `createGate` passes with each call. */
export interface GateSettings extends CutOffs {
  readonly scale?: GateScale | undefined;
}

export type GateVerdict = 'allow' | 'ask' | 'deny';

/** `answers` is absent for a call that failed. */
export function gateVerdict(
  { allowBelow, denyAbove }: CutOffs,
  answers: Readonly<Record<string, AnyAnswer>> = {},
): GateVerdict {
  const [answer] = Object.values(answers);
  if (answer?.type !== 'odds' && answer?.type !== 'score') return 'ask';
  const risk = answer.type === 'odds' ? answer.odds : answer.score;
  if (risk > denyAbove) return 'deny';
  return risk < allowBelow && !answer.uncertain ? 'allow' : 'ask';
}
