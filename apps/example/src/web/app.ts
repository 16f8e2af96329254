import { fileURLToPath } from 'node:url';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import { DEFAULT_THRESHOLD } from '../triage';
import type { Inbox } from './inbox';
import { activity, page, route } from './page';
import { askSimulated } from './simulated-route';
import { destination, lanes } from './ticket-view';

const MAX_BODY_BYTES: number = 256 * 1024;
const LOG_ROWS = 8;

/** Every reply is HTML, made and escaped here. The browser is sent no key and does no triage. */
export function createApp(inbox: Inbox): Hono {
  const { client, kind } = inbox.engine;
  const currentActivity = async (): Promise<ReturnType<typeof activity>> =>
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
    .get('/', async (c) => c.html(page(kind, lanes(inbox, DEFAULT_THRESHOLD), await currentActivity())))
    .get('/tickets', (c) => c.html(lanes(inbox, threshold(c.req.query('threshold')))))
    .get('/activity', async (c) => c.html(await currentActivity()))
    .post('/tickets', async (c) => {
      const { text } = await c.req.parseBody();
      if (typeof text !== 'string' || text.trim() === '') return c.text('The ticket has no text.', 400);
      const ticket = await inbox.add(text.trim());
      return c.text(`Ticket ${ticket.number} goes to ${destination(ticket, threshold(c.req.query('threshold')))}.`);
    })
    .post('/route', async (c) => {
      const { jevDown, eu } = await c.req.parseBody();
      return c.html(route(await askSimulated({ jevDown: Boolean(jevDown), eu: Boolean(eu) })));
    })
    .get('/inbox.js', file('browser.js'))
    .get('/inbox.css', file('../browser/inbox.css'));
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

function threshold(text: string | undefined): number {
  const value = Number(text || Number.NaN);
  return value >= 0 && value <= 1 ? value : DEFAULT_THRESHOLD;
}
