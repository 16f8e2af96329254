import { columns, percent } from '../output';
import type { Comparison } from './compare';
import type { Metrics } from './metrics';

const CONFUSIONS_SHOWN = 5;

/** Names and figures, for the terminal and the report alike. */
export function summarise(metrics: Metrics): [name: string, figure: string][] {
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
  } = metrics;
  const share = (value: number | null): string => (value === null ? '-' : percent(value));
  return [
    ['Accuracy', `${share(accuracy)} (${correct} of ${n}; 95% interval ${interval.map(percent).join(' to ')})`],
    ['Brier', brier?.toFixed(4) ?? '-'],
    ['ECE', ece?.toFixed(4) ?? '-'],
    ['Kept at the current threshold', `${share(coverage)} (${kept})`],
    [
      'Wrong among kept',
      `${share(errorAmongKept)} (${wrongAmongKept}; at most ${percent(errorBound)} with 95% confidence)`,
    ],
    ['Refusals and failures', `${refusals} and ${failures}`],
  ];
}

export function describeMetrics(title: string, metrics: Metrics): string[] {
  const confusions = metrics.confusions
    .slice(0, CONFUSIONS_SHOWN)
    .map(({ label, answer, count }, index) => [
      index === 0 ? 'Confusions' : '',
      `${count} × ${label} answered as ${answer}`,
    ]);
  return [title, ...columns([...summarise(metrics), ...confusions]).map((line) => `  ${line}`), ''];
}

export function verdictOf({ pairs, changed, fixed, broken, pValue }: Comparison): string {
  const reading = pValue < 0.05 ? `${fixed > broken ? 'better' : 'worse'} than chance would explain` : 'within chance';
  return `${changed.length} of ${pairs} answers changed: ${fixed} fixed and ${broken} broken, which is ${reading} (p = ${pValue.toPrecision(2)}, McNemar's exact test).`;
}

export function describeComparison(comparison: Comparison): string[] {
  const changes = comparison.changed.map(
    ({ row, label, from, to }) => `    row ${row}: ${from} → ${to} (label ${label})`,
  );
  return [`  ${verdictOf(comparison)}`, ...changes, ''];
}
