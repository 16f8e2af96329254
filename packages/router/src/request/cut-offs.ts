import type { ProviderQuestion } from '@decisions/protocol';
import {
  closedObject,
  type FieldPath,
  formatPath,
  keyed,
  mapMembers,
  type ProviderQuestions,
  parseInput,
} from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import { invalid } from '../model/faults';
import type { Gate, GateSettings } from '../model/gate';
import type { CutOffs } from '../model/stored/calibration';
import type { DecisionDefinition } from '../model/stored/definition';
import { checkedLater } from './options';

/** Checks that each yes-or-no and rating has cut-offs on its own scale, so that no risk is asked about and then ignored. */
export function parseCutOffs(input: unknown, questions: ProviderQuestions): Record<string, CutOffs> {
  const root = ['decision', 'cutOffs'];
  const given = parseInput(keyed(closedObject({ allowBelow: checkedLater, denyAbove: checkedLater })), input, root);
  const risks = Object.entries(questions).filter(([, { type }]) => type !== 'choice');
  const stray = Object.keys(given).find((id) => !risks.some(([risk]) => risk === id));
  if (stray !== undefined || risks.length === 0) {
    const field = formatPath(stray === undefined ? root : [...root, stray]);
    throw invalid(`${field} must be for a yes-or-no or a rating of the decision.`);
  }
  return mapMembers(Object.fromEntries(risks), (question, id) =>
    parseCutOffsUpTo(highestRisk(question), Object.hasOwn(given, id) ? given[id] : undefined, [...root, id]),
  );
}

export function parseCutOffsUpTo(highest: number, input: unknown, root: FieldPath = ['options']): CutOffs {
  const from = (lowest: number, name: keyof CutOffs): number =>
    parseInput(z.number().check(z.gte(lowest), z.lte(highest)), Object(input)[name], [...root, name]);
  const allowBelow = from(0, 'allowBelow');
  return { allowBelow, denyAbove: from(allowBelow, 'denyAbove') };
}

export function highestRisk(question: ProviderQuestion): number {
  return question.type === 'score' ? question.levels.length - 1 : 1;
}

/** A call is gated if its decision has cut-offs, or if `createGate` makes it. Where both give cut-offs, the lower apply. */
export function gateOf(decision: DecisionDefinition | undefined, settings: GateSettings | undefined): Gate | undefined {
  const { name, questions = {}, cutOffs, gateCalibration: calibration } = decision ?? {};
  if (settings?.allowBelow === undefined) {
    if (cutOffs) return { cutOffs, calibration };
    if (!settings) return undefined;
    const remedy = 'Publish a version that has them, or give createGate allowBelow and denyAbove.';
    throw invalid(`The decision "${name}" has no cutOffs, so it is no gate. ${remedy}`);
  }
  const [question, ...others] = Object.values(questions);
  if (!question || question.type === 'choice' || others.length > 0) {
    const message = 'allowBelow and denyAbove need a decision with one question, a yes-or-no or a rating.';
    throw invalid(`${message} For several, put cutOffs in the decision.`);
  }
  const own = parseCutOffsUpTo(highestRisk(question), settings);
  const lower = (_: unknown, id: string): CutOffs => ({
    allowBelow: Math.min(own.allowBelow, cutOffs?.[id]?.allowBelow ?? Infinity),
    denyAbove: Math.min(own.denyAbove, cutOffs?.[id]?.denyAbove ?? Infinity),
  });
  return { cutOffs: mapMembers(questions, lower), calibration };
}
