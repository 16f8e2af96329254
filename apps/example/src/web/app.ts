import { fileURLToPath } from 'node:url';
import { serveStatic } from '@hono/node-server/serve-static';
import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import { DEFAULT_THRESHOLD } from '../triage';
import { parseLabels } from './correction';
import type { Html } from './html';
import type { Inbox, InboxTicket } from './inbox';
import { notice } from './notice';
import { activity, page, route } from './page';
import { askSimulated } from './simulated-route';
import { destination, lanes } from './ticket-view';

const MAX_BODY_BYTES: number = 256 * 1024;
const LOG_ROWS = 8;

/** Every reply is HTML, made and escaped here. The browser is sent no key and does no triage. */
export function createApp(inbox: Inbox): Hono {
  const { client, description } = inbox.engine;
  const currentNotice = async (): Promise<Html> => notice(inbox, await client.credits.balance());
  const currentActivity = async (): Promise<Html> =>
    activity(await client.credits.balance(), (await client.logs.list({ limit: LOG_ROWS })).rows);

  return new Hono()
    .use(ownPageOnly)
    .use(
      secureHeaders({
        contentSecurityPolicy: { defaultSrc: ["'self'"], frameAncestors: ["'none'"] },
        referrerPolicy: 'same-origin',
      }),
    )
    .use(bodyLimit({ maxSize: MAX_BODY_BYTES, onError: (c) => c.text('That ticket is over 256 KB.', 413) }))
    .get('/', async (c) => {
      const shown = lanes(await inbox.tickets(), DEFAULT_THRESHOLD);
      return c.html(page(description, await currentNotice(), shown, await currentActivity()));
    })
    .get('/tickets', async (c) => c.html(lanes(await inbox.tickets(), threshold(c))))
    .get('/notice', async (c) => c.html(await currentNotice()))
    .get('/activity', async (c) => c.html(await currentActivity()))
    .post('/tickets', async (c) => {
      const { text, key } = await c.req.parseBody();
      if (typeof text !== 'string' || text.trim() === '') return c.text('The ticket has no text.', 400);
      const { ticket, isResubmission } = await inbox.add(text.trim(), key && typeof key === 'string' ? key : undefined);
      return c.text(`${isResubmission ? 'It was in the inbox already. ' : ''}${whereItGoes(ticket, threshold(c))}`);
    })
    .post('/tickets/:number/labels', async (c) => {
      const labels = parseLabels(await c.req.parseBody());
      if (!labels) return c.text('Give one team, or whether it asks for a refund.', 400);
      const number = Number(c.req.param('number'));
      if (!inbox.has(number)) return c.text('There is no such ticket.', 404);
      const { ticket, whyUnlogged } = await inbox.correct(number, labels);
      const outcome = whyUnlogged ? `No label was logged: ${whyUnlogged}` : 'Its labels are in the log.';
      return c.text(`${whereItGoes(ticket, threshold(c))} ${outcome}`);
    })
    .post('/retry', async (c) => c.text(howManyAnswered(await inbox.retry())))
    .post('/samples', async (c) =>
      c.text(inbox.hasSamples() ? 'The samples are in the inbox already.' : howManyAnswered(await inbox.askSamples())),
    )
    .post('/route', async (c) => {
      const { jevDown, eu } = await c.req.parseBody();
      return c.html(route(await askSimulated(Boolean(jevDown), eu ? 'eu' : undefined)));
    })
    .get('/inbox.js', file('browser.js'))
    .get('/inbox.css', file('../browser/inbox.css'))
    .onError((error, c) => c.text(error.message, 500));
}

/** Any site can post a form to loopback, or point a name of its own at it. Neither may spend credits or read tickets. */
const ownPageOnly: MiddlewareHandler = async (c, next) => {
  const { hostname, origin } = new URL(c.req.url);
  const isLoopback = hostname === '127.0.0.1' || hostname === 'localhost';
  const isOwn = c.req.method === 'GET' || c.req.header('origin') === origin;
  return isLoopback && isOwn ? next() : c.text('Only the inbox page itself may ask for this.', 403);
};

/** `path` is relative to the built server. */
function file(path: string): MiddlewareHandler {
  return serveStatic({ path: fileURLToPath(new URL(path, import.meta.url)) });
}

function threshold(c: Context): number {
  const value = Number(c.req.query('threshold') || Number.NaN);
  return value >= 0 && value <= 1 ? value : DEFAULT_THRESHOLD;
}

function whereItGoes(ticket: InboxTicket, threshold: number): string {
  return `Ticket ${ticket.number} goes to ${destination(ticket, threshold)}.`;
}

function howManyAnswered(asked: readonly InboxTicket[]): string {
  return `Answered ${asked.filter(({ result }) => result).length} of ${asked.length}.`;
}
