import type { LogPage, LogRow } from '@decisions/sdk';
import { html } from 'hono/html';
import { verdict } from '../../describe/answer';
import { type Content, type Markup, named, notice, table } from '../../view/markup';
import { callLink, count, link, utcTime } from '../controls';
import { type Filter, filterForm, isFiltered } from './filter';
import { balanceLine, decisionLink } from './parts';

const MAX_ANSWERS = 4;

export function logPage({ rows, next }: LogPage, filter: Filter, balance: number | null, isFirst: boolean): Markup {
  const headings = ['Time (UTC)', 'Decision', 'Outcome', 'Provider', 'Actions', 'Took'];
  return html`<h1>Calls</h1><p>${balanceLine(balance)} ${link('Usage', 'usage')}</p>
${filterForm(filter)}
${rows.length > 0 ? table(headings, rows.map(cellsOf)) : noCalls(filter, next !== undefined)}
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
    html`<span class="nowrap">${count(Math.round(durationMs))} ms</span>`,
  ];
}

function outcomeOf({ error, erased, answers = {}, labels, unlabellable }: LogRow): Content {
  if (error) return html`<span class="bad">Failed: ${error.reason ?? error.code}</span>`;
  if (erased) return html`<span class="muted">Erased</span>`;
  const lines = Object.entries(answers).map(
    ([id, answer]) =>
      html`<div><small>${named(id)}</small> ${named(verdict(answer))} ${'uncertain' in answer && answer.uncertain && html`<small>uncertain</small>`}</div>`,
  );
  const notes = [
    lines.length > MAX_ANSWERS && `and ${lines.length - MAX_ANSWERS} more`,
    unlabellable ? 'cannot be labelled' : labels && 'labelled',
  ];
  return html`${lines.slice(0, MAX_ANSWERS)}<small>${notes.filter(Boolean).join(', ')}</small>`;
}

function noCalls(filter: Filter, hasOlder: boolean): Markup {
  if (hasOlder)
    return notice('That id is not among the calls searched so far. Follow Older to search on, or name the decision.');
  if (isFiltered(filter))
    return notice(html`No call matches. Names must match exactly. ${link('Clear the filter', 'calls')}`);
  return notice(html`No call is logged yet. Make one from your application or with <code>decisions run</code>.
If you expected some, check the console’s <code>--store</code>, <code>--org</code> and <code>--agent</code>.`);
}
