import type { Calibration } from '@decisions/router';
import { type CalibrationFinding, haveSameAnswerer } from './finding';
import { isOverTarget, type Judged, pointAt } from './threshold';

const ALIAS = /\b(latest|preview|stable|nightly)$/i;

/** What a person should know about a finding that was made from these answers, beside the entries that were saved before. */
export function warningsOf(
  finding: CalibrationFinding,
  answers: readonly Judged[],
  earlier: readonly Calibration[] = [],
): string[] {
  return [aboutAlias(finding), aboutSavedThreshold(finding, answers, earlier)].flatMap((warning) => warning ?? []);
}

function aboutAlias({ provider, model }: CalibrationFinding): string | undefined {
  if (!ALIAS.test(model)) return undefined;
  return `${provider} reports its model as ${model}. An alias hides changes: the thresholds would go on applying to whatever runs behind it. Pin a version as the decision's "model", and calibrate again.`;
}

/** An undecided finding leaves the saved threshold in force, even one that these labels show to be too low. */
function aboutSavedThreshold(
  finding: CalibrationFinding,
  answers: readonly Judged[],
  earlier: readonly Calibration[],
): string | undefined {
  const saved = earlier.find((entry) => haveSameAnswerer(entry, finding) && entry.wording === finding.wording);
  if (finding.outcome !== 'undecided' || !saved || saved.threshold === null) return undefined;
  const point = pointAt(saved.threshold, answers);
  if (!isOverTarget(point, saved.maxError)) return undefined;
  return `The saved threshold of ${saved.question} for ${saved.provider} stays at ${saved.threshold}, but it misses its target on these labels: ${point.wrong} of the ${point.kept} answers that it keeps are wrong. Do not rely on it until more labels settle it.`;
}
