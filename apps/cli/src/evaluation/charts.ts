import { countPairs, curveOf, reliabilityOf } from '@decisions/sdk/internal';
import type { AnsweredOutcome } from '@decisions/sdk/quality';
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { labelText } from '../label-text';

const INK = '#2456c4';
const MISTAKE = '#c2410c';
const MAX_LABEL_LENGTH = 24;

/** Drawn here and not in the browser, so that the page needs no script. */
function draw(options: Plot.PlotOptions): string {
  const { document } = parseHTML('<html></html>');
  return Plot.plot({
    width: 440,
    height: 340,
    marginLeft: 50,
    marginBottom: 44,
    marginTop: 28,
    style: { fontSize: '12px' },
    ...options,
    document,
  }).outerHTML;
}

export function reliabilityChart(answered: readonly AnsweredOutcome[]): string {
  const bins = reliabilityOf(answered);
  return draw({
    ariaLabel: 'Reliability diagram',
    grid: true,
    inset: 12,
    x: { domain: [0, 1], tickFormat: '%', label: 'Top probability' },
    y: { domain: [0, 1], tickFormat: '%', label: 'Right' },
    r: { range: [2, 11] },
    marks: [
      Plot.line(
        [
          [0, 0],
          [1, 1],
        ],
        { strokeDasharray: '4 4', strokeOpacity: 0.4 },
      ),
      Plot.line(bins, { x: 'probability', y: 'accuracy', stroke: INK }),
      Plot.dot(bins, {
        x: 'probability',
        y: 'accuracy',
        r: 'count',
        fill: INK,
        title: ({ count }) => `${count} answers`,
      }),
    ],
  });
}

export function coverageChart(answered: readonly AnsweredOutcome[]): string {
  const toPoint = (kept: number, wrong: number): [number, number] => [kept / answered.length, wrong / kept];
  const points = curveOf(answered)
    .filter(({ kept }) => kept > 0)
    .map(({ kept, wrong }) => toPoint(kept, wrong));
  const kept = answered.filter((each) => each.kept);
  const now = kept.length > 0 ? [toPoint(kept.length, kept.filter(({ right }) => !right).length)] : [];
  return draw({
    ariaLabel: 'Error against coverage',
    grid: true,
    inset: 12,
    x: { domain: [0, 1], tickFormat: '%', label: 'Answers kept' },
    y: {
      domain: [0, Math.max(0.05, ...points.map(([, error]) => error))],
      tickFormat: '%',
      nice: true,
      label: 'Wrong among kept',
    },
    marks: [
      Plot.line(points, { stroke: INK, strokeWidth: 2 }),
      Plot.dot(now, { fill: MISTAKE, r: 5 }),
      Plot.text(now, {
        text: () => 'current threshold',
        dy: -14,
        textAnchor: (now[0]?.[0] ?? 0) > 0.5 ? 'end' : 'start',
        fill: MISTAKE,
      }),
    ],
  });
}

export function confusionChart(answered: readonly AnsweredOutcome[], labels: readonly string[]): string {
  // By position, so that the library never reads a label as a date, a number or markup.
  const pairs = countPairs(answered).map(({ label, answer, count }) => ({
    y: labels.indexOf(labelText(label)),
    x: labels.indexOf(labelText(answer)),
    count,
  }));
  const names = labels.map((label) =>
    label.length > MAX_LABEL_LENGTH ? `${label.slice(0, MAX_LABEL_LENGTH - 1)}…` : label,
  );
  const axis = {
    type: 'band',
    domain: labels.map((_, index) => index),
    tickFormat: (index: number) => names[index],
    grid: true,
  } as const;
  const margin = 40 + 6.5 * Math.max(...names.map(({ length }) => length));
  const side = labels.length * (labels.length > 12 ? 24 : 48);
  return draw({
    ariaLabel: 'Confusion matrix',
    width: side + margin + 20,
    height: side + margin,
    marginLeft: margin,
    marginBottom: margin - 10,
    marginTop: 10,
    x: { ...axis, tickRotate: -45, label: 'Answer' },
    y: { ...axis, label: 'Label' },
    color: { type: 'identity' },
    opacity: { type: 'sqrt', range: [0.08, 0.55] },
    marks: [
      Plot.cell(pairs, { x: 'x', y: 'y', fill: ({ x, y }) => (x === y ? INK : MISTAKE), fillOpacity: 'count' }),
      Plot.text(pairs, { x: 'x', y: 'y', text: 'count' }),
    ],
  });
}
