import { DAY_MS } from '@decisions/sdk/internal';
import type { QualityFigures, QualityGroup } from '@decisions/sdk/quality';
import * as Plot from '@observablehq/plot';
import { html } from 'hono/html';
import { firmError } from '../../describe/quality';
import { draw, INK, MISTAKE, SMALL } from '../../view/draw';
import type { Markup } from '../../view/markup';

/** One for each of the groups that are drawn. */
export const COLOURS: readonly string[] = [INK, 'var(--violet)', 'var(--teal)', 'var(--muted)'];

const DAYS_IN = { day: 1, week: 7, month: 30 } as const;

interface Reading {
  /** `null` where it would look firmer than it is. */
  readonly value: number | null;
  readonly range?: readonly [low: number, high: number] | null;
}

/** Accuracy, error and coverage over time, for the most recently used groups. */
export function historyCharts(all: readonly QualityGroup[]): Markup {
  const groups = all.slice(0, COLOURS.length);
  const unit = groups[0]?.history.unit;
  const target = groups.find(({ live }) => live)?.threshold?.maxError;
  const charts = [
    chart('Accuracy', groups, (day) => ({ value: day.firm ? day.accuracy : null, range: day.interval })),
    chart(
      'Error among kept',
      groups,
      (day) => ({ value: firmError(day), range: day.errorBound === null ? null : [0, day.errorBound] }),
      target,
    ),
    chart('Coverage', groups, (day) => ({ value: day.coverage })),
  ];
  return html`<div class="charts">${charts}</div>
<p><small>Days are in UTC${unit !== 'day' && `, and each ${unit} is drawn at its first day`}. A bar holds the true figure with 95% confidence, and has a dot only if that ${unit} has enough labels.
${target !== undefined && 'The dashed line is the target.'}</small></p>`;
}

function chart(
  title: string,
  groups: readonly QualityGroup[],
  read: (figures: QualityFigures) => Reading,
  target?: number,
): Markup {
  const unit = groups[0]?.history.unit ?? 'day';
  const spanMs = DAYS_IN[unit] * DAY_MS;
  const points = groups.flatMap(({ history }, at) =>
    history.spans.map((figures) => {
      const { value, range } = read(figures);
      // Groups that share a span stand side by side.
      const time = Date.parse(figures.day) + ((at - (groups.length - 1) / 2) * spanMs) / 6;
      return { time, value, low: range?.[0], high: range?.[1], colour: COLOURS[at] };
    }),
  );
  const times = points.map(({ time }) => time);
  const [first, last] = [Math.min(...times) - spanMs / 2, Math.max(...times) + spanMs / 2];
  const spans = (last - first) / spanMs;
  // Errors are small, so their chart is zoomed in around the target.
  const highest = target === undefined ? 1 : Math.max(2 * target, ...points.map(({ high }) => high ?? 0));
  const thickness = Math.min(8, Math.max(1, 120 / spans));
  const svg = draw({
    ariaLabel: `${title} by ${unit}`,
    ...SMALL,
    marginTop: 12,
    marginBottom: 36,
    x: { type: 'utc', domain: [first, last], ticks: unit === 'day' && spans < 6 ? 'day' : 4, label: null },
    y: { domain: [0, Math.min(1, highest)], nice: true, ticks: 4, tickFormat: '%', grid: true, label: null },
    color: { type: 'identity' },
    marks: [
      Plot.ruleX(points, { x: 'time', y1: 'low', y2: 'high', stroke: 'colour', strokeWidth: thickness, opacity: 0.3 }),
      Plot.line(points, { x: 'time', y: 'value', z: 'colour', stroke: 'colour' }),
      Plot.dot(points, { x: 'time', y: 'value', fill: 'colour', r: Math.min(3.5, 1 + thickness / 2) }),
      Plot.ruleY(target === undefined ? [] : [target], { stroke: MISTAKE, strokeDasharray: '4 3' }),
    ],
  });
  return html`<figure><figcaption>${title}</figcaption>${svg}</figure>`;
}
