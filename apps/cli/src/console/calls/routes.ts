import type { DecisionClient } from '@decisions/sdk';
import { type Context, Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { printable } from '../../terminal/printable';
import { csvLines, GROUPINGS, readStatement } from '../../usage/statement';
import { href } from '../controls';
import { readChange, saveChange } from '../label-change';
import { inWholeDays, monthBefore, periodOf, periodQuery } from '../period';
import { callPage } from './call';
import { labelOf } from './label';
import { logPage } from './log';
import { findShadow } from './search';
import { type Usage, usagePage } from './usage';

export function callRoutes(client: DecisionClient, agent: string): Hono {
  const { logs, reviews, credits } = client;
  const showCall = async (c: Context, refused?: string): Promise<Response> => {
    const row = await reviews.get(c.req.query('id') ?? '');
    return c.render(callPage(row, await findShadow(logs, row), c.req.query('saved'), refused), 'Calls');
  };

  const readUsage = async (c: Context): Promise<Usage> => {
    // Daily totals outlast a prune, and part of a day does not.
    const period = inWholeDays(periodOf(c.req.query('period') || c.req.query('since') || monthBefore(new Date(), 0)));
    const by = GROUPINGS.find((each) => each === (c.req.query('by') || 'day'));
    if (!by) throw new HTTPException(400, { message: 'Usage is by day or by decision.' });
    const statement = await readStatement(logs, { since: period.since, until: period.until, allAgents: true }, by);
    return { statement, period, by };
  };

  return new Hono()
    .get('/calls', async (c) => c.render(await logPage(client, c.req.query()), 'Calls'))
    .get('/call', (c) => showCall(c))
    .post('/call', async (c) => {
      const { id = '' } = c.req.query();
      const form = await c.req.parseBody();
      const back = (saved?: string): Response => c.redirect(href('call', { id, saved }), 303);
      if (form.reopen) return reviews.markUnlabellable(id, false).then(() => back());
      const change = readChange(form.label);
      await saveChange(reviews, change);
      if (labelOf(await reviews.get(id), change.question) === change.label) return back(change.question);
      c.status(409);
      return showCall(c, change.question);
    })
    .get('/usage', async (c) => {
      const [usage, balance] = await Promise.all([readUsage(c), credits.balance()]);
      return c.render(usagePage(usage, balance, agent), 'Calls');
    })
    .get('/usage.csv', async (c) => {
      const { statement, period, by } = await readUsage(c);
      const lines = csvLines(statement, period.until !== undefined).map((line) => `${printable(line)}\n`);
      const name = period.since && !period.until ? `since-${periodQuery(period).since}` : period.value;
      return c.body(lines.join(''), 200, {
        'Content-Type': 'text/csv; charset=utf-8',
        'Content-Disposition': `attachment; filename="usage-${name}-by-${by}.csv"`,
      });
    });
}
