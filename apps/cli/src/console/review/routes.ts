import { randomUUID } from 'node:crypto';
import type { DecisionClient } from '@decisions/sdk';
import { type Context, Hono } from 'hono';
import { href } from '../controls';
import { decisionNames } from '../decision-names';
import { readChange } from '../label-change';
import { reviewPage, tabPage } from './page';
import { Seat } from './seat';

/** A call is kept from other reviewers for this long after it was shown, unless its tab says that it has left. */
const HOLD_MS = 120_000;
const MAX_SEATS = 1000;

interface Visit {
  readonly tab: string;
  readonly decision: string | undefined;
  readonly seat: Seat;
}

export function reviewRoutes(client: DecisionClient): Hono {
  /** A tab has a seat for each queue, so that Undo takes back only what that queue can show again. Least recently used first. */
  let visits: Visit[] = [];

  const visitOf = (c: Context): Visit => {
    const tab = c.req.query('tab') || randomUUID();
    const decision = c.req.query('decision') || undefined;
    const known = visits.find((each) => each.tab === tab && each.decision === decision);
    const visit = known ?? { tab, decision, seat: new Seat(client.reviews, decision) };
    visits = [...visits.filter((each) => each !== visit), visit].slice(-MAX_SEATS);
    return visit;
  };

  const heldOutside = (tab: string): Set<unknown> => {
    const others = visits.filter((other) => other.tab !== tab && Date.now() - other.seat.seenAt < HOLD_MS);
    return new Set(others.map(({ seat }) => seat.holding));
  };

  return new Hono()
    .get('/review', async (c) => {
      if (!c.req.query('tab')) return c.render(tabPage(randomUUID(), c.req.query('decision')), 'Review');
      const { tab, decision, seat } = visitOf(c);
      const turn = await seat.next(() => heldOutside(tab));
      return c.render(reviewPage(seat, turn, await decisionNames(client, decision), decision), 'Review');
    })
    .post('/review', async (c) => {
      const { tab, decision, seat } = visitOf(c);
      const form = await c.req.parseBody();
      if (form.left) {
        seat.leave(Number(form.left));
        return c.body(null, 204);
      }
      if (form.label) await seat.label(readChange(form.label));
      else if (form.unlabellable) await seat.markUnlabellable(String(form.unlabellable));
      else if (form.skip) seat.skip(String(form.skip));
      else if (form.undo) await seat.undo(String(form.undo));
      else seat.restart();
      return c.redirect(href('review', { decision, tab }), 303);
    });
}
