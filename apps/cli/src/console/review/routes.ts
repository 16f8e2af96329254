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
  const seats = new Map<string, Seat>();

  /** The cookie only tells browsers apart. With no path of its own, it stays under the token. */
  const seatOf = (c: Context): Seat => {
    const id = getCookie(c, 'seat') ?? randomUUID();
    const seat = seats.get(id) ?? new Seat(client.reviews);
    seats.set(id, seat);
    setCookie(c, 'seat', id, { path: '', httpOnly: true, sameSite: 'Strict' });
    return seat;
  };

  return new Hono()
    .get('/review', async (c) => {
      const seat = seatOf(c);
      const decision = c.req.query('decision') || undefined;
      const others = [...seats.values()].filter((other) => other !== seat && Date.now() - other.seenAt < HOLD_MS);
      const turn = await seat.next(decision, new Set(others.map(({ holding }) => holding)));
      return c.render(reviewPage(seat, turn, await decisionNames(client, decision), decision), 'Review');
    })
    .post('/review', async (c) => {
      const seat = seatOf(c);
      const form = await c.req.parseBody();
      if (form.label) await seat.label(readAnswer(form.label), false);
      else if (form.replace) await seat.label(readAnswer(form.replace), true);
      else if (form.skip) seat.skip(String(form.skip));
      else if (form.undo) await seat.undo();
      else seat.restart();
      return c.redirect(href('review', { decision: c.req.query('decision') }), 303);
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
