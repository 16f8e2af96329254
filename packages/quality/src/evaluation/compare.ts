import { DecisionError } from '@decisions/protocol';
import { formatPath } from '@decisions/protocol/internal';
import type { Label } from '@decisions/router';
import { pairedPValue, RISK } from '../statistics/binomial';
import type { Evaluation } from './evaluation';
import { asSent, labelText } from './example';
import type { Labelled, Outcome } from './outcome';
import { distinctStates, stateIdOf } from './repeats';

/** An example on which the two sides differ. */
export interface ChangedAnswer extends Labelled {
  readonly from: Label;
  readonly to: Label;
}

/** How the second evaluation differs from the first, on one question. */
export interface Comparison {
  /** Examples that both sides answered. Refusals, failures and those that are `taught` are left out. */
  readonly pairs: number;
  /** Those among them that either side reads as an earlier one. `fixed`, `broken` and the test count each state once. */
  readonly repeats: number;
  /** Examples whose label taught either side. */
  readonly taught: number;
  /** Wrong in the first, and right in the second. */
  readonly fixed: number;
  /** Right in the first, and wrong in the second. */
  readonly broken: number;
  /** McNemar's exact test, two-sided. */
  readonly pValue: number;
  /** Absent when chance could explain the difference, with `pValue` at 0.05 or more. */
  readonly better: 'first' | 'second' | undefined;
  readonly changed: readonly ChangedAnswer[];
}

/** Compares two evaluations of the same examples, in the same order, on each question of the first. */
export function compare<Id extends PropertyKey>(
  first: Evaluation<Id>,
  second: Evaluation<NoInfer<Id>>,
): { readonly questions: { readonly [Key in Id]: Comparison } } {
  const others = new Map(Object.entries<readonly Outcome[]>(second.outcomes));
  const questions = Object.entries<readonly Outcome[]>(first.outcomes).map(([id, mine]) => {
    const theirs = others.get(id) ?? [];
    if (mine.length === theirs.length && mine.every((each, at) => isSameExample(each, theirs[at] as Outcome)))
      return [id, compareOutcomes(mine, theirs)];
    throw new DecisionError(
      'decision_invalid',
      `The two evaluations must have the same states and labels for ${formatPath([id])}, in the same order.`,
    );
  });
  return { questions: Object.fromEntries(questions) };
}

function isSameExample(a: Outcome, b: Outcome): boolean {
  if (labelText(a.label) !== labelText(b.label)) return false;
  // The state of a failed call may not be JSON, and is in no pair.
  return a.status === 'failed' || b.status === 'failed' || stateIdOf(asSent(a.state)) === stateIdOf(asSent(b.state));
}

function compareOutcomes(first: readonly Outcome[], second: readonly Outcome[]): Comparison {
  // A repeat to either side is no new evidence. These map each side's `stateId` to the position of the pair that it repeats.
  const [byFirst, bySecond] = [new Map<number, number>(), new Map<number, number>()];
  const pairs = first.flatMap((from, at) => {
    const to = second[at];
    if (from.status !== 'answered' || to?.status !== 'answered') return [];
    const stateId = Math.min(byFirst.get(from.stateId) ?? at, bySecond.get(to.stateId) ?? at);
    byFirst.set(from.stateId, stateId);
    bySecond.set(to.stateId, stateId);
    return [{ ...from, stateId, to: to.answer }];
  });
  const differing = pairs.filter(({ answer, to }) => labelText(answer) !== labelText(to));
  const states = distinctStates(pairs);
  // A state whose labels agree with both answers favours neither.
  const gains = states.map(({ answer, to, labels }) => Number(labels.has(to)) - Number(labels.has(answer)));
  const fixed = gains.filter((gain) => gain > 0).length;
  const broken = gains.filter((gain) => gain < 0).length;
  const pValue = pairedPValue(fixed, broken);
  const leader = fixed > broken ? 'second' : 'first';
  return {
    pairs: pairs.length,
    repeats: pairs.length - states.length,
    taught: first.filter((from, at) => from.status === 'taught' || second[at]?.status === 'taught').length,
    fixed,
    broken,
    pValue,
    better: pValue < RISK ? leader : undefined,
    changed: differing.map(({ index, state, label, answer, to }) => ({ index, state, label, from: answer, to })),
  };
}
