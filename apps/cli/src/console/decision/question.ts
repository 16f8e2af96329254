import type { Threshold } from '@decisions/sdk';
import { groupKeyOf, LAPSE_CAUSES } from '@decisions/sdk/internal';
import type { QualityGroup, QualityReport } from '@decisions/sdk/quality';
import { html } from 'hono/html';
import { countOf } from '../../describe/count';
import { labelText } from '../../describe/label-text';
import {
  accuracyFigure,
  adviceFor,
  describeAudits,
  describeOrigin,
  describeRare,
  errorFigure,
  type Figure,
  isGateRisk,
  leadingGroups,
  rareGroups,
} from '../../describe/quality';
import { thresholdValue } from '../../describe/threshold';
import { percent } from '../../terminal/output';
import { type Content, figures, type Markup, named, notice, table } from '../../view/markup';
import { count, link, type Query } from '../controls';
import { behind } from './behind';
import { COLOURS, historyCharts } from './history';

const MAX_GROUPS = 20;
const TOPIC = ['question', 'version', 'provider', 'model'] as const;
const STANDINGS: Readonly<Record<QualityGroup['standing'], string>> = {
  current: 'Live',
  rare: 'Seldom used',
  replaced: 'Replaced',
  earlier: 'Earlier',
};

export function questionSection(report: QualityReport, question: string): Markup {
  const all = report.groups.filter((group) => group.question === question);
  const live = leadingGroups(all);
  const groups = [...new Set([...live, ...all])];
  const shown = groups.slice(0, MAX_GROUPS);
  const more =
    groups.length > MAX_GROUPS &&
    html`<p class="muted">And ${groups.length - MAX_GROUPS} more, which <code>decisions quality</code> lists.</p>`;
  if (groups.every((group) => isGateRisk(report, group)))
    return html`<section><h2>${named(question)}</h2>${shown.map((group) => originLine(report, group))}${more}</section>`;
  return html`<section><h2>${named(question)}</h2>
${live.map((group) => headline(report, group))}
${rareGroups(groups).map((group) => html`<p class="muted">Also ${named(describeOrigin(group))}: ${describeRare(group)}</p>`)}
<h3>By ${groups[0]?.history.unit}</h3>${historyCharts(groups)}
<h3>By version and provider</h3>${groupTable(report, shown)}${more}
${live.map((group) => [recalls(report, group, live.length > 1), confusions(report, group, live.length > 1)])}
${rareGroups(groups).map((group) => confusions(report, group, true))}</section>`;
}

type GroupLink = (content: Content, narrower?: Query) => Markup;

/** Links to a group's answers, and to its labelled audits. */
function linksOf(report: QualityReport, group: QualityGroup): Record<'answers' | 'audits', GroupLink> {
  const own = { of: groupKeyOf(group), question: group.question };
  return {
    answers: (content, narrower) => behind(report, content, 'answers', { ...own, ...narrower }),
    audits: (content, narrower) => behind(report, content, 'audits', { ...own, ...narrower }),
  };
}

function originLine(report: QualityReport, group: QualityGroup): Markup {
  const calls = linksOf(report, group).answers(countOf(group.calls, 'call'));
  return html`<p>${STANDINGS[group.standing]}: ${named(describeOrigin(group))}, with ${calls}. Audits: ${describeAudits(group)}.</p>`;
}

function headline(report: QualityReport, group: QualityGroup): Markup {
  const { calls, coverage, refused, unlabelled, threshold, firm } = group;
  const { answers, audits } = linksOf(report, group);
  const target = threshold?.maxError === undefined ? '' : ` The target is ${percent(threshold.maxError)}.`;
  const isRinging = report.alarms.some(
    (alarm) =>
      alarm.kind === 'error' &&
      (group.errorAmongKept ?? 0) > alarm.maxError &&
      TOPIC.every((field) => alarm[field] === group[field]),
  );
  const card = ({ value, note, bounds }: Figure, among: Query, absence: string, more = ''): [Content, Content] => {
    if (!value && !bounds) return [html`<span class="muted">${absence}</span>`, more];
    const wrong = audits('The wrong ones', { ...among, audits: 'wrong' });
    const repeatsBounds = bounds !== undefined && note.toLowerCase().includes(bounds.toLowerCase());
    return [audits(value ?? bounds, among), html`${repeatsBounds ? 'with 95% confidence' : note}.${more} ${wrong}`];
  };
  const error = errorFigure(group);
  const shownError = isRinging && error.bounds ? { ...error, bounds: 'Above the target' } : error;
  const kept = { answers: 'kept' };
  return html`${originLine(report, group)}
${!firm && notice(html`${adviceFor(group)} ${unlabelled > 0 && link('Review them', 'review', { decision: report.name })}`)}
${figures([
  ['Accuracy', ...card(accuracyFigure(group), {}, 'No labels')],
  ['Error among kept', ...card(shownError, kept, coverage ? 'No labels' : 'None kept', target)],
  [
    'Coverage',
    answers(percent(coverage ?? 0), kept),
    html`of ${countOf(calls, 'answer')} kept, not ${answers('marked uncertain', { answers: 'uncertain' })}${refused > 0 && html`; ${answers(`${count(refused)} refused`, { answers: 'refused' })}`}`,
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
    html`Not calibrated, so there is no target. Set one with <code>decisions calibrate NAME <span class="nowrap">--from-log</span></code>.`,
  ];
}

function groupTable(report: QualityReport, groups: readonly QualityGroup[]): Markup {
  return table(
    ['Answered by', 'Calls', 'Coverage', 'Audited', 'Accuracy', 'Error among kept'],
    groups.map((group, at) => {
      const { answers, audits } = linksOf(report, group);
      const cell = ({ value, note, bounds }: Figure, among?: Query): Markup =>
        html`${value && html`${audits(value, among)}<br>`}<small>${bounds ? audits(note, among) : note}</small>`;
      return [
        html`${COLOURS[at] && html`<span class="swatch" style="background: ${COLOURS[at]}"></span>`}${named(describeOrigin(group))} <b>${STANDINGS[group.standing].toLowerCase()}</b>`,
        answers(count(group.calls)),
        answers(percent(group.coverage ?? 0), { answers: 'kept' }),
        count(group.audited),
        cell(accuracyFigure(group)),
        cell(errorFigure(group), { answers: 'kept' }),
      ];
    }),
  );
}

function recalls(report: QualityReport, group: QualityGroup, namesGroup: boolean): Content {
  const { audits } = linksOf(report, group);
  const rows = group.labels.map(({ label, recall, audited }) => [
    named(label),
    audits(percent(recall), { label: labelText(label) }),
    count(audited),
  ]);
  if (rows.length === 0) return undefined;
  return html`<h3>Recall of each label${namesGroup && html`: ${named(describeOrigin(group))}`}</h3>
<p class="muted">How often a call with that label was answered with it, worst first. A figure from few audits is rough.</p>
${table(['Label', 'Recall', 'Labelled audits'], rows)}`;
}

function confusions(report: QualityReport, group: QualityGroup, namesGroup: boolean): Content {
  const { audits } = linksOf(report, group);
  const rows = group.confusions.map(({ label, answer, count: times }) => [
    named(label),
    named(answer),
    audits(countOf(times, 'call'), { label: labelText(label), answer: labelText(answer) }),
  ]);
  if (rows.length === 0) return undefined;
  return html`<h3>Commonest confusions${namesGroup && html`: ${named(describeOrigin(group))}`}</h3>${table(['Right answer', 'Model said', 'Audits'], rows)}`;
}
