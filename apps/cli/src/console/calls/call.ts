import { contentText, type LogRow } from '@decisions/sdk';
import { loggedChoices, memberOf, probabilitiesOf } from '@decisions/sdk/internal';
import { html } from 'hono/html';
import { type Answer, answerNotes, verdict } from '../../describe/answer';
import { countOf } from '../../describe/count';
import { dollars, percent } from '../../terminal/output';
import { type Content, figures, type Markup, named, notice, stateView, table } from '../../view/markup';
import { callLink, count, utcTime } from '../controls';
import { gateSection } from './gate';
import { labelForm, labelOf } from './label';
import { decisionLink, took } from './parts';

const SHOWN_OPTIONS = 8;
const REOPEN: Markup =
  notice(html`<b>Marked as “cannot be labelled”,</b> so it has left the queue. You can still label it below.
<form method="post"><button name="reopen" value="true">Put it back in the queue</button></form>`);

/** A label of the question `saved` was just set, or one of `refused` was not, since it had changed under the page. */
export function callPage(row: LogRow, shadow: LogRow | undefined, saved?: string, refused?: string): Markup {
  const { decisionId, at, provider, model, actions, costUsd, inputTokens, error, subject, metadata } = row;
  const tags = { ...(subject && { subject }), ...(metadata && { metadata }) };
  const questions = new Set([
    ...Object.keys(row.answers ?? {}),
    ...loggedChoices(row).keys(),
    ...Object.keys(row.labels ?? {}),
  ]);
  return html`<h1>Call <code>${decisionId}</code></h1>
<p>${row.decisionName && html`${decisionLink(row)} · `}${utcTime(at)} UTC · ${row.purpose ?? 'live'}${row.review && ` · queued as ${row.review}`}
${row.shadowOf && html` · follows ${callLink(row.shadowOf)}`}${row.cachedFrom && html` · cached from ${callLink(row.cachedFrom)}`}</p>
${refused ? refusal(row, refused) : saved && questions.has(saved) && confirmation(row, saved)}
${row.unlabellable && REOPEN}
${error && notice(html`<b>Failed: ${error.code}.</b> ${error.message}`, 'alarm')}
${figures([
  ['Provider', named(provider ?? 'None'), model && named(model)],
  ['Charged', countOf(actions, 'action'), row.cached && 'from the cache'],
  ['Provider’s cost', dollars(costUsd), inputTokens !== undefined && `${count(inputTokens)} tokens`],
  ['Took', took(row.durationMs), row.rule && `routing rule: ${row.rule}`],
])}
${gateSection(row)}
<h2>State</h2>${stateOf(row)}${Object.keys(tags).length > 0 && stateView(tags)}
${[...questions].map((id) => questionSection(row, id, shadow))}
${attemptsSection(row)}`;
}

function confirmation(row: LogRow, question: string): Markup {
  const label = labelOf(row, question);
  return notice(
    html`<b role="status">Saved.</b> The label of ${named(question)} is ${label === null ? 'removed' : named(label)}.`,
  );
}

function refusal(row: LogRow, question: string): Markup {
  const label = labelOf(row, question);
  const what = label === null ? 'removed' : html`set to ${named(label)}`;
  return notice(
    html`<b>Not saved.</b> The label of ${named(question)} was ${what} after you opened the page. To replace that, save again.`,
    'alarm',
  );
}

function stateOf({ erased, sample, state }: LogRow): Content {
  if (erased) return html`<p class="muted">It has been erased, with the call’s answers and labels.</p>`;
  const kept = sample ? sample.state : state?.text;
  if (kept === undefined)
    return html`<p class="muted">It was not kept. If the tenant’s policy allows it, calls keep theirs when queued for review, or with <code>logState: 'full'</code>.</p>`;
  return html`<div class="sample" tabindex="0">${stateView(kept)}</div>
${!sample && state?.truncated && html`<p class="muted">The log keeps only this much of it.</p>`}`;
}

function questionSection(row: LogRow, id: string, shadow: LogRow | undefined): Markup {
  const [answer, label] = [memberOf(row.answers, id), labelOf(row, id)];
  const instructions = row.sample?.questions[id]?.instructions;
  return html`<h2>${named(id)}</h2>${instructions && html`<p class="state" dir="auto">${contentText(instructions)}</p>`}
${figures([
  ['Answer', answer ? named(verdict(answer)) : 'None', answer && answerNotes(answer).join(', ')],
  ...(shadow ? [shadowFigure(shadow, id)] : []),
  ['Label', label === null ? html`<span class="muted">None</span>` : named(label), undefined],
])}
${labelForm(row, id)}
${answer && sideBySide(answer, memberOf(shadow?.answers, id))}`;
}

function shadowFigure(shadow: LogRow, id: string): [string, Content, Content] {
  const answer = memberOf(shadow.answers, id);
  const absence = shadow.erased ? 'Erased' : shadow.error ? 'Failed' : 'Not asked';
  const notes = answer ? answerNotes(answer).map((note) => `, ${note}`) : [];
  return [
    'Shadow’s answer',
    answer ? named(verdict(answer)) : absence,
    html`${callLink(shadow.decisionId, `Version ${shadow.decisionVersion}`)}${notes}`,
  ];
}

function sideBySide(live: Answer, shadow: Answer | undefined): Content {
  if (!shadow) return probabilities(live);
  const side = (title: string, odds: Content): Content => odds && html`<div><h3>${title}</h3>${odds}</div>`;
  return html`<div class="pair">${side('Live', probabilities(live))}${side('Shadow', probabilities(shadow))}</div>`;
}

function probabilities(answer: Answer): Content {
  const rows = Object.entries(probabilitiesOf(answer) ?? {})
    // A rating's levels keep their order.
    .sort(([, a], [, b]) => (answer.type === 'choice' ? b - a : 0))
    .map(([label, share]) => [named(label), html`<meter value="${share}"></meter> ${percent(share)}`]);
  const draw = (some: typeof rows): Content => some.length > 0 && table(['Option', 'Probability'], some);
  if (answer.type !== 'choice' || rows.length <= SHOWN_OPTIONS) return draw(rows);
  return html`${draw(rows.slice(0, SHOWN_OPTIONS))}
<details><summary>${rows.length - SHOWN_OPTIONS} less likely options</summary>${draw(rows.slice(SHOWN_OPTIONS))}</details>`;
}

function attemptsSection({ attempts = [] }: LogRow): Content {
  const rows = attempts.map(({ provider, model, outcome, reason, message, durationMs, requestId }) => [
    html`${named(provider)} <small>${model && named(model)}</small>`,
    html`<span class="${outcome === 'failed' && 'bad'}">${outcome}${reason && `: ${reason}`}</span>`,
    html`<span class="nowrap">${took(durationMs)}</span>`,
    html`${message && named(message)} ${requestId && html`<small>Request ${named(requestId)}</small>`}`,
  ]);
  return rows.length > 0 && html`<h2>Attempts</h2>${table(['Provider', 'Outcome', 'Took', 'Detail'], rows)}`;
}
