import { randomUUID } from 'node:crypto';
import type { DecisionClient } from '@decisions/sdk';
import { type Context, Hono } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { HTTPException } from 'hono/http-exception';
import { href } from '../controls';
import { decisionNames } from '../decision-names';
import { reviewPage } from './page';
import { type Answered, Seat } from './seat';

/** A call is kept from other reviewers for this long after it was shown. */
const HOLD_MS = 120_000;

export function reviewRoutes(client: DecisionClient): Hono {
  /** A browser has a seat for each queue, so that Undo takes back only what that queue can show again. */
  const seats: { readonly browser: string; readonly decision: string | undefined; readonly seat: Seat }[] = [];

  /** The cookie only tells browsers apart. With no path of its own, it stays under the token. */
  const visitOf = (c: Context): (typeof seats)[number] => {
    const browser = getCookie(c, 'seat') ?? randomUUID();
    setCookie(c, 'seat', browser, { path: '', httpOnly: true, sameSite: 'Strict' });
    const decision = c.req.query('decision') || undefined;
    const known = seats.find((each) => each.browser === browser && each.decision === decision);
    if (known) return known;
    const visit = { browser, decision, seat: new Seat(client.reviews, decision) };
    seats.push(visit);
    return visit;
  };

  return new Hono()
    .get('/review', async (c) => {
      const { browser, decision, seat } = visitOf(c);
      const others = seats.filter((other) => other.browser !== browser && Date.now() - other.seat.seenAt < HOLD_MS);
      const turn = await seat.next(new Set(others.map((other) => other.seat.holding)));
      return c.render(reviewPage(seat, turn, await decisionNames(client, decision), decision), 'Review');
    })
    .post('/review', async (c) => {
      const { decision, seat } = visitOf(c);
      const form = await c.req.parseBody();
      if (form.label) await seat.label(readAnswer(form.label), false);
      else if (form.replace) await seat.label(readAnswer(form.replace), true);
      else if (form.skip) seat.skip(String(form.skip));
      else if (form.undo) await seat.undo();
      else seat.restart();
      return c.redirect(href('review', { decision }), 303);
    });
}

/** It is JSON, since a form would turn a boolean into text and change line breaks. `reviews.label` checks its parts. */
function readAnswer(field: unknown): Answered {
  try {
    const { decisionId, question, label } = JSON.parse(String(field));
    return { decisionId, question, label };
  } catch {
    throw new HTTPException(400, { message: 'The form holds no label.' });
  }
}
