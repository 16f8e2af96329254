// An error that is low on average can still be every case of a rare label.
import type { Label } from '@decisions/router';
import { labelText } from '../evaluation/example';
import type { DistinctState } from '../evaluation/repeats';
import { binomialCdf } from '../statistics/binomial';

const ALMOST_NEVER = 0.2;
/** The chance that is allowed for blaming a model whose kept answers catch half of every label. */
const RISK = 0.05;

export interface LabelCatch {
  readonly label: Label;
  /** States with this label whose answer is kept, and so is seen by no person. */
  readonly kept: number;
  /** Those among them that were answered with it. */
  readonly caught: number;
}

/** For each label. A state counts once, and not at all if its labels disagree. */
export function catchesAt(threshold: number, states: readonly DistinctState[]): LabelCatch[] {
  const byLabel = new Map<Label, LabelCatch>();
  for (const { answer, certainty, labels } of states) {
    const [label] = labels;
    if (label === undefined || labels.size > 1) continue;
    const isKept = certainty !== undefined && certainty >= threshold;
    const { kept = 0, caught = 0 } = byLabel.get(label) ?? {};
    byLabel.set(label, { label, kept: kept + Number(isKept), caught: caught + Number(isKept && answer === label) });
  }
  return [...byLabel.values()];
}

/** The labels that the kept answers almost never catch, where that is more than chance. The labels share the risk. */
export function uncaughtAt(threshold: number, states: readonly DistinctState[]): LabelCatch[] {
  const tested = catchesAt(threshold, states).filter(({ kept }) => kept > 0);
  return tested.filter(
    ({ kept, caught }) => caught <= kept * ALMOST_NEVER && binomialCdf(caught, kept, 0.5) <= RISK / tested.length,
  );
}

export function describeCatches(catches: readonly LabelCatch[]): string {
  return catches.map(({ label, caught, kept }) => `${labelText(label)}: ${caught} of ${kept}`).join(', ');
}
