import type { GateReport, QualityReport } from '@decisions/sdk/quality';
import * as Plot from '@observablehq/plot';
import { html } from 'hono/html';
import { countOf } from '../../describe/count';
import { describeAudits, describeDanger } from '../../describe/quality';
import { percent } from '../../terminal/output';
import { draw, INK, MISTAKE, SMALL } from '../../view/draw';
import { figures, type Markup, named } from '../../view/markup';
import { count } from '../controls';
import { behind } from './behind';

export function gateFigures(report: QualityReport, gate: GateReport): Markup {
  const { calls, failed, allow, ask, deny, risks } = gate;
  return html`<section><h2>The gate</h2>
${figures([
  ['Allow', behind(report, percent(allow), 'allow'), `of ${countOf(calls, 'call')}, over all versions and providers`],
  [
    'Ask',
    behind(report, percent(ask), 'ask'),
    failed > 0 && html`includes the ${behind(report, `${count(failed)} failed`, 'failed')}`,
  ],
  ['Deny', behind(report, percent(deny), 'deny')],
])}
<p>${behind(report, 'Dangerous among allowed', 'dangerous')}: ${describeDanger(gate)}. ${behind(report, 'Audited allows', 'allowedAudits')}: ${describeAudits(gate)}.</p>
<div class="charts">${risks.map(spreadChart)}</div></section>`;
}

function spreadChart({ question, scale, allowBelow, denyAbove, calls, bins }: GateReport['risks'][number]): Markup {
  const what = scale === 'odds' ? 'odds' : 'scores';
  const svg = draw({
    ariaLabel: `Spread of ${what}, with the cut-offs`,
    ...SMALL,
    marginBottom: 28,
    x: { ticks: 5, label: null },
    y: {
      ticks: 4,
      tickFormat: (tick: number) => (Number.isInteger(tick) ? count(tick) : ''),
      grid: true,
      label: 'Calls',
    },
    marks: [
      Plot.rectY(bins, { x1: 'from', x2: 'to', y: 'calls', fill: INK, insetRight: 1 }),
      Plot.ruleX([allowBelow], { stroke: 'var(--good)', strokeWidth: 2 }),
      Plot.ruleX([denyAbove], { stroke: MISTAKE, strokeWidth: 2, strokeDasharray: '4 3' }),
    ],
  });
  return html`<figure><figcaption>${named(question)}: the ${what} of the latest ${countOf(calls, 'call')}</figcaption>${svg}
<p><small>At the latest call: <span class="good">allow below ${count(allowBelow)}</span> (solid line),
<span class="bad">deny above ${count(denyAbove)}</span> (dashed).</small></p></figure>`;
}
