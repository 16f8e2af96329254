import { type AnsweredOutcome, counted, curveOf, reliabilityOf } from '@decisions/sdk/internal';
import * as Plot from '@observablehq/plot';
import { draw, INK, MISTAKE } from '../../view/draw';
import type { Markup } from '../../view/markup';

export function reliabilityChart(answered: readonly AnsweredOutcome[]): Markup {
  const bins = reliabilityOf(answered);
  return draw({
    ariaLabel: 'Reliability diagram',
    grid: true,
    inset: 12,
    x: { domain: [0, 1], tickFormat: '%', label: 'Top probability' },
    y: { domain: [0, 1], tickFormat: '%', label: 'Right' },
    r: { range: [2, 11] },
    marks: [
      Plot.line([0, 1], { x: Plot.identity, y: Plot.identity, strokeDasharray: '4 4', strokeOpacity: 0.4 }),
      Plot.line(bins, { x: 'probability', y: 'accuracy', stroke: INK }),
      Plot.dot(bins, {
        x: 'probability',
        y: 'accuracy',
        r: 'count',
        fill: INK,
        title: ({ count }) => counted(count, 'answer'),
      }),
    ],
  });
}

/** `target` is the calibration's error, if there is one. `dotLabel` names the point for what is kept now. */
export function coverageChart(
  answered: readonly AnsweredOutcome[],
  target: number | undefined,
  dotLabel: string,
): Markup {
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
      domain: [0, Math.max(0.05, target ?? 0, ...points.map(([, error]) => error))],
      tickFormat: '%',
      nice: true,
      label: 'Wrong among kept',
    },
    marks: [
      Plot.ruleY(target === undefined ? [] : [target], { strokeDasharray: '4 4', strokeOpacity: 0.6 }),
      Plot.line(points, { stroke: INK, strokeWidth: 2 }),
      Plot.dot(now, { fill: MISTAKE, r: 5 }),
      Plot.text(now, {
        text: () => dotLabel,
        dy: -14,
        textAnchor: (now[0]?.[0] ?? 0) > 0.5 ? 'end' : 'start',
        fill: MISTAKE,
        stroke: 'var(--page)',
      }),
    ],
  });
}
