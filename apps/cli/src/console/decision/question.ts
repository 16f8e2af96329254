import type { Threshold } from '@decisions/sdk';
import { LAPSE_CAUSES } from '@decisions/sdk/internal';
import type { QualityGroup } from '@decisions/sdk/quality';
import { html } from 'hono/html';
import {
  accuracyFigure,
  adviceFor,
  describeAudits,
  describeOrigin,
  errorFigure,
  type Figure,
} from '../../describe/quality';
import { thresholdValue } from '../../describe/threshold';
import { percent } from '../../terminal/output';
import { type Content, confusionTable, figures, type Markup, named, notice, table } from '../../view/markup';
import { callLink, count, link } from '../controls';
import { COLOURS, historyCharts } from './history';

const MAX_GROUPS = 20;

/** `groups` are one question's, the most recently used first. */
export function questionSection(name: string, question: string, groups: readonly QualityGroup[]): Markup {
  // The busiest first, so that one call to a fallback does not lead the page.
  const live = groups.filter((group) => group.live).sort((a, b) => b.calls - a.calls);
  return html`<section><h2>${named(question)}</h2>
${live.map((group) => headline(name, group))}
<h3>By day</h3>${historyCharts(groups)}
<h3>By version and provider</h3>${groupTable(groups.slice(0, MAX_GROUPS))}
${groups.length > MAX_GROUPS && html`<p class="muted">And ${groups.length - MAX_GROUPS} earlier ones, which <code>decisions quality</code> lists.</p>`}
${live.map((group) => confusions(group, live.length > 1))}</section>`;
}

function headline(name: string, group: QualityGroup): Markup {
  const { calls, coverage, refused, unlabelled, threshold, firm } = group;
  const target = threshold?.maxError === undefined ? '' : `. The target is ${percent(threshold.maxError)}.`;
  const card = ({ value, note }: Figure, absence = 'Too few labels', more = ''): [Content, Content] => [
    value ?? html`<span class="muted">${absence}</span>`,
    note + more,
  ];
  return html`<p>Live: ${named(describeOrigin(group))}. Audits: ${describeAudits(group)}.</p>
${!firm && notice(html`${adviceFor(group)} ${unlabelled > 0 && link('Review them', 'review', { decision: name })}`)}
${figures([
  ['Accuracy', ...card(accuracyFigure(group))],
  ['Error among kept', ...card(errorFigure(group), coverage ? undefined : 'None kept', target)],
  [
    'Coverage',
    percent(coverage ?? 0),
    `of ${count(calls)} answers were kept, not marked uncertain${refused > 0 ? `; ${count(refused)} were refused` : ''}`,
  ],
  ['Threshold', ...thresholdCard(threshold)],
])}`;
}

function thresholdCard(inForce: Threshold | null): [Content, Content] {
  if (!inForce) return ['Not logged', 'A call logs it when the decision is calibrated or under review.'];
  const { threshold, maxError, lapsed } = inForce;
  const value = threshold === null ? 'Keeps nothing' : thresholdValue(inForce);
  if (lapsed) return [value, html`<b class="bad">The calibration has lapsed:</b> ${LAPSE_CAUSES[lapsed]}.`];
  if (maxError !== undefined) return [value, 'Calibrated. Answers less sure than this are marked uncertain.'];
  return [
    value,
    html`Not calibrated, so there is no target. Set one with <code>decisions calibrate NAME <span class="nowrap">--from-log</span></code>.
${threshold !== null && 'Until the decision is calibrated, yes-or-no answers are all kept.'}`,
  ];
}

function groupTable(groups: readonly QualityGroup[]): Markup {
  const cell = ({ value, note }: Figure): Markup => html`${value && html`${value}<br>`}<small>${note}</small>`;
  return table(
    ['Answered by', 'Calls', 'Coverage', 'Audited', 'Accuracy', 'Error among kept'],
    groups.map((group, at) => [
      html`${COLOURS[at] && html`<span class="swatch" style="background: ${COLOURS[at]}"></span>`}${named(describeOrigin(group))} ${group.live && html`<b>live</b>`}`,
      count(group.calls),
      percent(group.coverage ?? 0),
      count(group.audited),
      cell(accuracyFigure(group)),
      cell(errorFigure(group)),
    ]),
  );
}

function confusions(group: QualityGroup, namesGroup: boolean): Content {
  const rows = group.confusions.map(({ decisionIds, ...confusion }) => ({
    ...confusion,
    where: decisionIds.map((id) => html`${callLink(id)} `),
  }));
  return (
    rows.length > 0 &&
    html`<h3>Commonest confusions${namesGroup && html`: ${named(describeOrigin(group))}`}</h3>${confusionTable(rows, 'Latest calls')}`
  );
}
