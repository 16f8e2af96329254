import type { DecisionClient } from '@decisions/sdk';
import { quality } from '@decisions/sdk/quality';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { AlarmBoard } from '../alarm-board';
import { href } from '../controls';
import { decisionNames } from '../decision-names';
import { periodOf } from '../period';
import { decisionPage, noDecisions } from './page';
import { confirmation } from './versions';

export function decisionRoutes(client: DecisionClient, board: AlarmBoard): Hono {
  const { definitions } = client;
  const versionsOf = async (name: string): ReturnType<typeof definitions.list> =>
    (await definitions.list()).filter((each) => each.name === name);

  return new Hono()
    .get('/decision', async (c) => {
      const asked = c.req.query('name');
      const period = periodOf(c.req.query('period') || c.req.query('since') || 'all');
      const { since, until } = period;
      const names = [...new Set([...(await board.ringing()), ...(await decisionNames(client, asked))])];
      const name = asked || names[0];
      if (name === undefined) return c.render(noDecisions(), 'Decision');
      const [report, versions] = await Promise.all([quality(client, name, { since, until }), versionsOf(name)]);
      board.record(report);
      return c.render(decisionPage(report, versions, names, period), 'Decision');
    })
    .get('/publish', async (c) => {
      const { name = '', version } = c.req.query();
      const [wanted, versions] = await Promise.all([definitions.get(name, Number(version)), versionsOf(name)]);
      const live = versions.find(({ current }) => current);
      const shadow = versions.find(({ current, shadowShare }) => shadowShare && !current);
      const page = confirmation(wanted, live && (await definitions.get(name, live.version)), shadow?.version);
      return c.render(page, 'Decision');
    })
    .post('/publish', async (c) => {
      const { name = '', version, replaces } = await c.req.parseBody<Record<string, string>>();
      const current = (await versionsOf(name)).find((each) => each.current)?.version;
      if (current !== Number(version) && String(current ?? '') !== replaces) {
        const message = `Version ${current} was published while you were confirming, so nothing has been changed.`;
        throw new HTTPException(409, { message });
      }
      await definitions.publish(name, Number(version));
      return c.redirect(href('decision', { name }), 303);
    });
}
