import { LAPSE_CAUSES } from '@decisions/sdk/internal';
import type { CalibrationFinding, Comparison, QuestionEvaluation, ThresholdInForce } from '@decisions/sdk/quality';
import { labelText } from '../label-text';
import { columns, percent } from '../output';
import { changesOf, type Section } from './sections';

const CONFUSIONS_SHOWN = 5;

/** Names and figures, for the terminal and the report alike. */
export function summarise(metrics: QuestionEvaluation): [name: string, figure: string][] {
  const {
    n,
    correct,
    accuracy,
    interval,
    brier,
    ece,
    refusals,
    failures,
    kept,
    coverage,
    wrongAmongKept,
    errorAmongKept,
    errorBound,
    thresholds,
  } = metrics;
  const share = (value: number | null): string => (value === null ? '-' : percent(value));
  return [
    ['Accuracy', `${share(accuracy)} (${correct} of ${n}; 95% interval ${interval.map(percent).join(' to ')})`],
    ['Brier', brier?.toFixed(4) ?? '-'],
    ['ECE', ece?.toFixed(4) ?? '-'],
    ...thresholds.map((each): [string, string] => [
      thresholds.length > 1 ? `Threshold for ${each.answers} answers` : 'Threshold',
      describeThreshold(each),
    ]),
    ['Kept at the current threshold', `${share(coverage)} (${kept})`],
    [
      'Wrong among kept',
      `${share(errorAmongKept)} (${wrongAmongKept}; at most ${percent(errorBound)} with 95% confidence)`,
    ],
    ['Refusals and failures', `${refusals} and ${failures}`],
  ];
}

function describeThreshold({ from, threshold, maxError = 0, lapsed }: ThresholdInForce): string {
  // A `minConfidence` can have more places than a calibrated threshold.
  const value =
    threshold?.toLocaleString('en-US', { minimumFractionDigits: 2, maximumFractionDigits: 6 }) ??
    'none, so no answer is kept';
  if (lapsed) return `${value}, with no guarantee. CALIBRATION LAPSED: ${LAPSE_CAUSES[lapsed]}.`;
  if (from === 'calibration') return `${value}, calibrated for an error under ${percent(maxError)}`;
  return `${value}, from ${from} (not calibrated)`;
}

export function describeSection(section: Section): string[] {
  const { title, metrics, comparison } = section;
  const confusions = metrics.confusions
    .slice(0, CONFUSIONS_SHOWN)
    .map(({ label, answer, count }, index) => [
      index === 0 ? 'Confusions' : '',
      `${count} × ${labelText(label)} answered as ${labelText(answer)}`,
    ]);
  const figures = [title, ...columns([...summarise(metrics), ...confusions]).map((line) => `  ${line}`), ''];
  const changes = changesOf(section).map(
    ({ row, label, from, to }) => `    row ${row}: ${from} → ${to} (label ${label})`,
  );
  return comparison ? [...figures, `  ${verdictOf(comparison)}`, ...changes, ''] : figures;
}

export function verdictOf({ pairs, changed, fixed, broken, pValue, better }: Comparison): string {
  const reading = better ? `${better === 'second' ? 'better' : 'worse'} than chance would explain` : 'within chance';
  return `${changed.length} of ${pairs} answers changed: ${fixed} fixed and ${broken} broken, which is ${reading} (p = ${pValue.toPrecision(2)}, McNemar's exact test).`;
}

export function describeFinding(finding: CalibrationFinding): string {
  const { question, provider, model, outcome, threshold, kept, wrong, labels, labelsNeeded, minimumLabels } = finding;
  const who = `${question}, by ${provider} (${model})`;
  const target = percent(finding.maxError);
  if (threshold !== null)
    return `${who}: threshold ${threshold.toFixed(2)} keeps ${kept} of ${labels} (${percent(kept / labels)}), ${wrong} of them wrong. Its error is under ${target} with 95% confidence.`;
  if (outcome === 'out_of_reach')
    return `${who}: no threshold. With 95% confidence, none keeps the error under ${target}, so more labels would not help.`;
  if (labelsNeeded)
    return `${who}: too few labels. There are ${labels}, and a guarantee of ${target} needs about ${labelsNeeded}.`;
  return `${who}: undecided. These ${labels} labels give no threshold for ${target}, and do not rule one out. They allow no estimate of how many would: the bare minimum, with every answer kept and right, is ${minimumLabels}.`;
}
