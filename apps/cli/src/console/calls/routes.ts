import type { DecisionClient } from '@decisions/sdk';
import { Hono } from 'hono';
import { timeOf } from '../time-of';
import { callPage } from './call';
import { toLogQuery } from './filter';
import { logPage } from './log';
import { usagePage } from './usage';

const PAGE_SIZE = 50;

export function callRoutes({ logs, reviews, credits }: DecisionClient): Hono {
  return new Hono()
    .get('/calls', async (c) => {
      const { cursor, ...filter } = c.req.query();
      const [page, balance] = await Promise.all([
        logs.list({ ...toLogQuery(filter), cursor, limit: PAGE_SIZE }),
        credits.balance(),
      ]);
      return c.render(logPage(page, filter, balance, cursor === undefined), 'Calls');
    })
    .get('/call', async (c) => c.render(callPage(await reviews.get(c.req.query('id') ?? '')), 'Calls'))
    .get('/usage', async (c) => {
      const { since = '6d' } = c.req.query();
      // From midnight, so that the first day is whole.
      const from = timeOf(timeOf(since)?.toISOString().slice(0, 10));
      const [days, balance] = await Promise.all([logs.usage({ since: from }), credits.balance()]);
      return c.render(usagePage(days, since, balance), 'Calls');
    });
}
