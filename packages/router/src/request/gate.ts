// A gate's rule is here, and not beside `createGate`, so that the log row can hold the verdict.
import { DecisionError, type ProviderQuestion } from '@decisions/protocol';
import { parseInput } from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import type { AnyAnswer } from '../result/answer';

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

/** Checks that there is one question, and that the cut-offs lie on its scale. */
export function parseCutOffs(input: unknown, questions: Readonly<Record<string, ProviderQuestion>>): CutOffs {
  const [question, ...others] = Object.values(questions);
  if (!question || question.type === 'choice' || others.length > 0) {
    throw new DecisionError('decision_invalid', 'A gate needs a decision with one question, a yes-or-no or a rating.');
  }
  return parseCutOffsUpTo(question.type === 'odds' ? 1 : question.levels.length - 1, input);
}

export function parseCutOffsUpTo(highest: number, input: unknown): CutOffs {
  const from = (lowest: number, name: keyof CutOffs): number =>
    parseInput(z.number().check(z.gte(lowest), z.lte(highest)), Object(input)[name], ['options', name]);
  const allowBelow = from(0, 'allowBelow');
  return { allowBelow, denyAbove: from(allowBelow, 'denyAbove') };
}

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
