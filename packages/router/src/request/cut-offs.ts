import { DecisionError, type ProviderQuestion } from '@decisions/protocol';
import { parseInput } from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import type { CutOffs } from '../model/gate';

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
