import type { MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { timingSafeEqual } from 'hono/utils/buffer';

const LOOPBACK_NAMES: readonly string[] = ['127.0.0.1', 'localhost'];

/**
 * Any site can send requests to loopback, or point a name of its own at it, and so can any user of the machine.
 * The token is the path's first part, so that every relative link carries it. A cookie would be sent to other ports too.
 */
export function ownPagesOnly(token: string): MiddlewareHandler {
  return async (c, next) => {
    const { hostname, origin, pathname } = new URL(c.req.url);
    const from = c.req.header('origin');
    const isOwn = from === undefined ? ['GET', 'HEAD'].includes(c.req.method) : from === origin;
    if (!LOOPBACK_NAMES.includes(hostname) || !isOwn) return c.text('Only the console’s own pages may ask this.', 403);
    if (!(await timingSafeEqual(pathname.split('/')[1] ?? '', token)))
      return c.text(
        'Nothing was done. Open the whole address that `decisions console` printed: each start has a new one.',
        403,
      );
    c.header('Cache-Control', 'no-store');
    return next();
  };
}

export const browserPolicy: MiddlewareHandler = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    connectSrc: ["'self'"],
    styleSrc: ["'unsafe-inline'"],
    imgSrc: ['data:'],
    formAction: ["'self'"],
    baseUri: ["'none'"],
    frameAncestors: ["'none'"],
  },
  // With no referrer at all, a browser would send its own forms with the origin `null`.
  referrerPolicy: 'same-origin',
});
