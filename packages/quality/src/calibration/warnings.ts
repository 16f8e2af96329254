import type { Calibration } from '@decisions/router';
import { countRepeats, type Observation } from '../evaluation/repeats';
import { type CalibrationFinding, refutation } from './finding';

const ALIAS = /\b(latest|preview|stable|nightly)$/i;

/** What a person should know about a finding that was made from these answers, beside the entries that were saved before. */
export function warningsOf(
  finding: CalibrationFinding,
  observations: readonly Observation[],
  earlier: readonly Calibration[] = [],
): string[] {
  return [
    aboutRepeats(finding, observations),
    aboutAlias(finding),
    aboutSavedThreshold(finding, observations, earlier),
  ].flatMap((warning) => warning ?? []);
}

export function aboutAlias({ provider, model }: Pick<Calibration, 'provider' | 'model'>): string | undefined {
  if (!ALIAS.test(model)) return undefined;
  return `${provider} reports its model as ${model}. An alias hides changes: the thresholds would go on applying to whatever runs behind it. Pin a version as the decision's "model", and calibrate again.`;
}

function aboutRepeats(
  { question, provider, labels }: CalibrationFinding,
  observations: readonly Observation[],
): string[] {
  const { repeats, disputed } = countRepeats(observations);
  return [
    repeats > 0 &&
      `${repeats} answers to ${question} by ${provider} repeat an earlier state. Repeats count once, which leaves ${labels} labels.`,
    disputed > 0 &&
      `${disputed} states have labels of ${question} that disagree, so they count against every threshold. Give each state one label.`,
  ].filter((warning) => typeof warning === 'string');
}

function aboutSavedThreshold(
  finding: CalibrationFinding,
  observations: readonly Observation[],
  earlier: readonly Calibration[],
): string | undefined {
  const point = finding.outcome === 'refuted' && refutation(finding, observations, earlier);
  if (!point) return undefined;
  return `The saved threshold of ${finding.question} for ${finding.provider}, ${point.threshold}, misses its target on these labels: ${point.wrong} of the ${point.kept} answers that it keeps are wrong. Saving this result withdraws it, and makes every answer uncertain until more labels give a new one.`;
}
