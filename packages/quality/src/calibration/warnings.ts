import { counted } from '@decisions/protocol/internal';
import type { Calibration } from '@decisions/router';
import { labelText } from '../evaluation/example';
import { type DistinctState, isDisputed } from '../evaluation/repeats';
import type { CalibrationFinding, Refutation } from './finding';
import { catchesAt, describeCatches } from './uncaught';

const ALIAS = /\b(latest|preview|stable|nightly)$/i;

/** What a person should know about a finding that was made from these states, and `repeats` more copies of them. */
export function warningsOf(
  finding: CalibrationFinding,
  states: readonly DistinctState[],
  repeats: number,
  refuted: Refutation | undefined,
): string[] {
  const { question, provider, labels, threshold, outcome } = finding;
  const disputed = states.filter(isDisputed).length;
  // These have too few kept answers to withhold the guarantee.
  const neverCaught = threshold === null ? [] : catchesAt(threshold, states).filter(({ caught }) => caught === 0);
  const missed = neverCaught.filter(({ kept }) => kept > 0);
  const unkept = neverCaught.filter(({ kept }) => kept === 0).map(({ label }) => labelText(label));
  return [
    repeats > 0 &&
      `${counted(repeats, 'answer')} to ${question} by ${provider} repeated an earlier state, as the model reads it. Repeats count once, which leaves ${counted(labels, 'label')}.`,
    disputed > 0 &&
      `${counted(disputed, 'state has', 'states have')} labels of ${question} that disagree, which counts against every threshold. Give each state one label.`,
    aboutAlias(finding),
    missed.length > 0 &&
      `The kept answers to ${question} by ${provider} never catch some labels (${describeCatches(missed)}). So few could be chance, but the guarantee says nothing of them. Label more such rows.`,
    unkept.length > 0 &&
      `The threshold of ${question} for ${provider} leaves every row labelled ${unkept.join(' or ')} uncertain, for a person to catch.`,
    outcome === 'refuted' && refuted && aboutSavedThreshold(finding, refuted),
  ].filter((warning) => typeof warning === 'string');
}

export function aboutAlias({ provider, model }: Pick<Calibration, 'provider' | 'model'>): string | undefined {
  if (!ALIAS.test(model)) return undefined;
  return `${provider} reports its model as ${model}. An alias hides changes: what was calibrated would go on applying to whatever runs behind it. Pin a version as the decision's "model", and calibrate again.`;
}

function aboutSavedThreshold(finding: CalibrationFinding, point: Refutation): string {
  const fault =
    point.uncaught.length > 0
      ? `keeps answers that almost never catch some labels (${describeCatches(point.uncaught)})`
      : `misses its target on these labels: ${point.wrong} of the ${point.kept} answers that it keeps are wrong`;
  return `The saved threshold of ${finding.question} for ${finding.provider}, ${point.threshold}, ${fault}. Saving this result withdraws it, and makes every answer uncertain until more labels give a new one.`;
}
