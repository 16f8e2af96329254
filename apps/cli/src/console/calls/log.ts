import type { DecisionClient, LogRow } from '@decisions/sdk';
import { memberOf } from '@decisions/sdk/internal';
import { html } from 'hono/html';
import { verdict } from '../../describe/answer';
import { describeTime } from '../../describe/time';
import { type Content, type Markup, named, notice, table } from '../../view/markup';
import { callLink, count, link, STORE_HINT, utcTime } from '../controls';
import { timeOf } from '../period';
import { type Filter, filterForm, isFiltered } from './filter';
import { balanceLine, decisionLink, took } from './parts';
import { findCalls } from './search';

const MAX_ANSWERS = 4;

export async function logPage(client: DecisionClient, { cursor, ...filter }: Filter): Promise<Content> {
  const [{ rows, next, isCutShort }, balance, completeSince] = await Promise.all([
    findCalls(client, filter, cursor),
    client.credits.balance(),
    client.logs.completeSince({ decisionName: filter.decision?.trim() || undefined }),
  ]);
  const isFirst = cursor === undefined;
  const goneBefore = (timeOf(filter.since) ?? 0) < (completeSince ?? 0) && completeSince;
  const headings = ['Time (UTC)', 'Decision', 'Outcome', 'Provider', 'Actions', 'Took'];
  return html`<h1>Calls</h1><p>${balanceLine(balance)} ${link('Usage', 'usage')}</p>
${filterForm(filter)}
${goneBefore && notice(`Calls from before ${describeTime(goneBefore.toISOString())} may have been pruned or evicted. Usage still counts them.`)}
${isCutShort && notice('The search stopped before the end of the log, so older calls may match too. Follow Older to search on, or narrow the filter.')}
${rows.length > 0 ? table(headings, rows.map(cellsOf)) : !isCutShort && noCalls(filter, isFirst)}
<div class="bar">${!isFirst && link('Newest', 'calls', filter)}${next && link('Older', 'calls', { ...filter, cursor: next })}</div>`;
}

function cellsOf(row: LogRow): Content[] {
  const { decisionId, at, purpose = 'live', provider = '–', cached, actions, durationMs } = row;
  return [
    html`<span class="nowrap">${callLink(decisionId, utcTime(at))}</span>`,
    html`${decisionLink(row)} ${purpose !== 'live' && html`<small>${purpose}</small>`}`,
    outcomeOf(row),
    named(provider),
    cached ? 'cached' : count(actions),
    html`<span class="nowrap">${took(durationMs)}</span>`,
  ];
}

function outcomeOf({ error, erased, answers = {}, labels, unlabellable, gate }: LogRow): Content {
  const judged = gate && html`<div>Gate: <b>${gate.verdict}</b></div>`;
  if (error) return html`${judged}<span class="bad">Failed: ${error.reason ?? error.code}</span>`;
  if (erased) return html`<span class="muted">Erased</span>`;
  const lines = Object.entries(answers).map(([id, answer]) => {
    const label = memberOf(labels, id);
    return html`<div><small>${named(id)}</small> ${named(verdict(answer))} ${'uncertain' in answer && answer.uncertain && html`<small>uncertain</small>`}
${label !== undefined && html`<small>labelled ${named(label)}</small>`}</div>`;
  });
  const notes = [
    lines.length > MAX_ANSWERS && `and ${lines.length - MAX_ANSWERS} more`,
    unlabellable && 'cannot be labelled',
  ];
  return html`${judged}${lines.slice(0, MAX_ANSWERS)}<small>${notes.filter(Boolean).join(', ')}</small>`;
}

function noCalls(filter: Filter, isFirst: boolean): Markup {
  if (!isFirst) return notice('No older call matches.');
  if (isFiltered(filter))
    return notice(html`No call matches. Names must match exactly. ${link('Clear the filter', 'calls')}`);
  return notice(html`No call is logged yet. Make one from your application or with <code>decisions run</code>.
${STORE_HINT}`);
}
