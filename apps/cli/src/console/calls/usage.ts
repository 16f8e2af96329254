import { DAY_MS } from '@decisions/sdk/internal';
import { html } from 'hono/html';
import { countOf } from '../../describe/count';
import { GROUPINGS, type Grouping, type Line, type Statement } from '../../usage/statement';
import { exactDollars } from '../../usage/total';
import { type Content, figures, type Markup, named, notice, table } from '../../view/markup';
import { count, link, type Query, select } from '../controls';
import { monthBefore, type Period, periodQuery, periodSelect } from '../period';
import { balanceLine } from './parts';

export interface Usage {
  readonly statement: Statement;
  readonly period: Period;
  readonly by: Grouping;
}

export function usagePage({ statement, period, by }: Usage, balance: number | null, agent: string): Markup {
  const groupings = GROUPINGS.map((each) => [each, `By ${each}`] as const);
  return html`<h1>Usage: ${period.title}</h1>
<p>Every agent of the org, in UTC days. ${balanceLine(balance)} ${link('Back to the calls', 'calls')}</p>
<form class="bar">${periodSelect(period)}${select('Lines', 'by', groupings, by)}
<button>Show</button>${period.since && period.until && link('The month before', 'usage', { period: monthBefore(period.since, 1), by })}</form>
${statement.lines.length > 0 ? statementView(statement, period, by, agent) : notice('The org made no calls in that period. Choose a longer one, or another month.')}`;
}

function statementView({ columns, lines, total }: Statement, period: Period, by: Grouping, agent: string): Markup {
  const rows = (by === 'day' ? lines.toReversed() : lines).map((line) =>
    columns.map(([field]) => cell(line, field, line.agent === agent ? callsOf(line, period) : undefined)),
  );
  const flag = period.until ? `--month ${period.value} ` : period.since && `--since ${periodQuery(period).since} `;
  const headings = columns.map(([, title]) => title);
  return html`${figures([
    ['Total calls', count(total.calls), `${count(total.cached)} cached, ${count(total.failed)} failed`],
    ['Total charged', countOf(total.actions, 'action')],
    [
      'Providers’ total cost',
      exactDollars(total.costUsd),
      total.costUsd === undefined ? 'Some calls have no known cost.' : countOf(total.inputTokens, 'token'),
    ],
  ])}
<p>${link('Download the CSV', 'usage.csv', { period: period.value, by })}.
<small>It is what <code>decisions usage ${flag}--by ${by} --csv</code> prints for this org.</small></p>
${lines.some((line) => line.agent !== agent) && html`<p class="muted">To list another agent’s calls, start a console with its <code>--agent</code>.</p>`}
${table(headings, rows)}`;
}

function callsOf({ day, provider, decisionName: decision }: Line, period: Period): Query {
  if (!day) return { ...periodQuery(period), decision, without: decision ? undefined : 'decision' };
  const until = new Date(Date.parse(day) + DAY_MS);
  return { ...periodQuery({ since: day, until }), provider, without: provider ? undefined : 'provider' };
}

function cell(line: Line, field: keyof Line, calls: Query | undefined): Content {
  if (calls && (field === 'calls' || field === 'failed') && line[field])
    return link(count(line[field]), 'calls', { ...calls, outcome: field === 'failed' ? field : undefined });
  if (field === 'costUsd') return exactDollars(line.costUsd);
  const value = line[field] ?? '–';
  return typeof value === 'number' ? count(value) : named(value);
}
