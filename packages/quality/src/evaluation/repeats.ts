// Copies of one state are one piece of evidence, so intervals, bounds and tests count them once.
import { groupBy } from '@decisions/protocol/internal';
import type { Label } from '@decisions/router';
import { sortedJson } from '@decisions/router/internal';
import { hashOf } from '../statistics/hash';

/** One answer in a sample, which may hold other answers about the same state. */
export interface Observation {
  /** Equal for repeats. */
  readonly stateId: number;
  readonly answer: Label;
  readonly certainty: number | undefined;
  /** Absent for an audit that nobody labelled. */
  readonly label: Label | undefined;
}

/** Equal for the same JSON, whatever the order of its keys. */
export function stateIdOf(read: unknown): number {
  return hashOf(sortedJson(read));
}

/** A state's first answer, judged by the labels of all its copies. */
export type DistinctState<Each = Observation> = Omit<Each, 'right'> & {
  readonly labels: ReadonlySet<Label>;
  /** Absent when the labels leave it open: there is none, or only some agree with the answer. */
  readonly right: boolean | undefined;
};

export function distinctStates<Each extends Observation>(observations: readonly Each[]): DistinctState<Each>[] {
  return [...groupBy(observations, ({ stateId }) => stateId).values()].map((copies) => {
    const first = copies[0] as Each;
    const labels = new Set(copies.flatMap(({ label }) => label ?? []));
    const agrees = labels.has(first.answer);
    const isOpen = labels.size === 0 || (agrees && labels.size > 1);
    return { ...first, labels, right: isOpen ? undefined : agrees };
  });
}

export function isDisputed({ labels }: DistinctState): boolean {
  return labels.size > 1;
}
