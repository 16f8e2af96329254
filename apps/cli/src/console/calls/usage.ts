import type { UsageRow } from '@decisions/sdk';
import { html } from 'hono/html';
import { dollars } from '../../terminal/output';
import { type Markup, named, notice, table } from '../../view/markup';
import { count, link, select } from '../controls';
import { balanceLine } from './parts';

/** Each reaches back one day fewer than it says, since today counts. */
const PERIODS = [
  ['6d', 'Last 7 days'],
  ['29d', 'Last 30 days'],
  ['89d', 'Last 90 days'],
  ['364d', 'Last year'],
] as const;

export function usagePage(days: readonly UsageRow[], since: string, balance: number | null): Markup {
  const headings = ['Day (UTC)', 'Provider', 'Calls', 'Cached', 'Failed', 'Tokens', 'Actions', 'Provider’s cost'];
  const rows = days
    .toReversed()
    .map(({ day, provider = '–', calls, cached, failed, inputTokens, actions, costUsd }) => [
      day,
      named(provider),
      ...[calls, cached, failed, inputTokens, actions].map(count),
      dollars(costUsd),
    ]);
  return html`<h1>Usage by day</h1><p>${balanceLine(balance)} ${link('Back to the calls', 'calls')}</p>
<form class="bar">${select('Period', 'since', PERIODS, since)}<button>Show</button></form>
${rows.length > 0 ? table(headings, rows) : notice('This agent made no calls in that period. Choose a longer one.')}`;
}
