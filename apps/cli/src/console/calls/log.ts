import type { Label, LogRow } from '@decisions/sdk';
import { memberOf } from '@decisions/sdk/internal';
import { html } from 'hono/html';
import { verdict } from '../../describe/answer';
import { describeTime } from '../../describe/time';
import { type Content, type Markup, named, notice, table } from '../../view/markup';
import { callLink, count, link, STORE_HINT, utcTime } from '../controls';
import { type Filter, filterForm, isFiltered } from './filter';
import { balanceLine, decisionLink } from './parts';
import type { Found } from './search';

const MAX_ANSWERS = 4;

/** `goneBefore` is given when the log has lost rows of the filter's period. */
export function logPage(
  { rows, next, isCutShort }: Found,
  filter: Filter,
  balance: number | null,
  isFirst: boolean,
  goneBefore: Date | undefined,
): Markup {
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
    html`<span class="nowrap">${count(Math.round(durationMs))} ms</span>`,
  ];
}

function outcomeOf({ error, erased, answers = {}, labels, unlabellable, gate }: LogRow): Content {
  const judged = gate && html`<div>Gate: <b>${gate.verdict}</b></div>`;
  if (error) return html`${judged}<span class="bad">Failed: ${error.reason ?? error.code}</span>`;
  if (erased) return html`<span class="muted">Erased</span>`;
  const lines = Object.entries(answers).map(
    ([id, answer]) =>
      html`<div><small>${named(id)}</small> ${named(verdict(answer))} ${'uncertain' in answer && answer.uncertain && html`<small>uncertain</small>`}
${labelNote(memberOf(labels, id))}</div>`,
  );
  const notes = [
    lines.length > MAX_ANSWERS && `and ${lines.length - MAX_ANSWERS} more`,
    unlabellable && 'cannot be labelled',
  ];
  return html`${judged}${lines.slice(0, MAX_ANSWERS)}<small>${notes.filter(Boolean).join(', ')}</small>`;
}

function labelNote(label: Label | undefined): Content {
  return label !== undefined && html`<small>labelled ${named(label)}</small>`;
}

function noCalls(filter: Filter, isFirst: boolean): Markup {
  if (!isFirst) return notice('No older call matches.');
  if (isFiltered(filter))
    return notice(html`No call matches. Names must match exactly. ${link('Clear the filter', 'calls')}`);
  return notice(html`No call is logged yet. Make one from your application or with <code>decisions run</code>.
${STORE_HINT}`);
}
