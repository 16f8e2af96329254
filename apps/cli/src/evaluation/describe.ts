import { describeCatches } from '@decisions/sdk/internal';
import type { CalibrationFinding, LevelFinding } from '@decisions/sdk/quality';
import { indented } from '../describe/indented';
import { describeConfusion } from '../describe/label-text';
import { percent } from '../terminal/output';
import { failuresOf } from './failures';
import type { Run, Runs, Section } from './sections';
import { evidenceOf, type Figure, figuresOf, LABEL_HEADINGS, labelRowsOf, winnerOf } from './summary';

const CONFUSIONS_SHOWN = 5;

/** Failures come first, since the figures leave them out. */
export function describeRuns(runs: Runs): string[] {
  const [first, second] = runs;
  return [
    ...runs.flatMap(describeFailures),
    ...runs.flatMap(({ name, sections }) => sections.flatMap((section) => describeSection(section, name))),
    ...(second?.sections.flatMap((section) => describeComparison(section, first.name, second.name)) ?? []),
  ];
}

function describeFailures(run: Run): string[] {
  const { calls, failed, causes } = failuresOf(run);
  if (failed.length === 0) return [];
  return [
    `${failed.length} of ${calls} calls to ${run.name} FAILED, and the figures leave them out.`,
    ...causes.map(({ count, message, rows }) => `  ${count} × ${message} (${rows})`),
    '',
  ];
}

function describeSection({ id, metrics }: Section, who: string): string[] {
  const confusions = metrics.confusions
    .slice(0, CONFUSIONS_SHOWN)
    .map((each, index) => [index === 0 ? 'Confusions' : '', describeConfusion(each)]);
  const labels = metrics.n > 0 ? indented([LABEL_HEADINGS, ...labelRowsOf(metrics)]) : [];
  return [`${id}, by ${who}`, ...indented([...figuresOf(metrics).map(describeFigure), ...confusions]), ...labels, ''];
}

function describeFigure({ name, value, detail }: Figure): [name: string, text: string] {
  if (!detail) return [name, value];
  return [name, /^\d/.test(detail) ? `${value} (${detail})` : `${value}, ${detail}`];
}

function describeComparison({ id, comparison }: Section, first: string, second: string): string[] {
  if (!comparison) return [];
  return [
    `${id}: ${winnerOf(comparison, first, second).join('')}`,
    `  ${evidenceOf(comparison, second).join('')}`,
    ...comparison.changed.map(({ row, label, from, to }) => `    row ${row}: ${from} → ${to} (label ${label})`),
    '',
  ];
}

export function describeFinding(finding: CalibrationFinding): string {
  const { question, provider, model, outcome, threshold, kept, wrong, labels, labelsNeeded, minimumLabels } = finding;
  const who = `${question}, by ${provider} (${model})`;
  const target = percent(finding.maxError);
  if (threshold !== null)
    return `${who}: threshold ${threshold.toFixed(2)} keeps ${kept} of ${labels} (${percent(kept / labels)}), ${wrong} of them wrong. Its error is under ${target} with 95% confidence.`;
  if (finding.uncaught)
    return `${who}: no threshold, since the kept answers almost never catch some labels (${describeCatches(finding.uncaught)}). Describe those better in the question, or try another model. If they mean danger, calibrate a gate.`;
  if (outcome === 'out_of_reach')
    return `${who}: no threshold. With 95% confidence, none keeps the error under ${target}, so more labels would not help.`;
  if (outcome === 'refuted')
    return `${who}: no threshold. The saved one misses its target on these ${labels} labels, and they give no other for ${target}.`;
  if (labelsNeeded)
    return `${who}: too few labels. There are ${labels}, and a guarantee of ${target} needs about ${labelsNeeded}.`;
  return `${who}: undecided. These ${labels} labels give no threshold for ${target}, and do not rule one out. They allow no estimate of how many would: the bare minimum, with every answer kept and right, is ${minimumLabels}.`;
}

export function describeLevelFinding(finding: LevelFinding): string {
  const { question, provider, model, labels, before, after, used, cutPoints } = finding;
  const figures = `${percent(before)} of ${labels} labels get their exact level now, and ${percent(after)} with fitted cut points (cross-validated)`;
  const verdict = used ? 'The new cut points are' : 'That is no gain beyond chance, so the cut points stay at';
  return `${question}, by ${provider} (${model}): ${figures}. ${verdict} ${cutPoints.join(', ')}.`;
}
