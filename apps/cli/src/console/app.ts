import { readFile } from 'node:fs/promises';
import { type DecisionClient, DecisionError } from '@decisions/sdk';
import type { Owner } from '@decisions/sdk/internal';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { html } from 'hono/html';
import { HTTPException } from 'hono/http-exception';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { notice } from '../view/markup';
import { AlarmBoard } from './alarm-board';
import { callRoutes } from './calls/routes';
import { decisionRoutes } from './decision/routes';
import { frame } from './frame';
import { browserPolicy, ownPagesOnly } from './guard';
import { reviewRoutes } from './review/routes';

const MAX_FORM_BYTES: number = 1024 * 1024;
/** Relative to the built command. */
const SCRIPTS: URL = new URL('browser/', import.meta.url);
const STATUS_BY_CODE: Readonly<Record<string, ContentfulStatusCode>> = {
  decision_invalid: 400,
  decision_not_found: 404,
};

/** Every page is made and escaped here. All are at one depth under the token, so links between them are relative. */
export function createApp(client: DecisionClient, tenant: Owner, token: string): Hono {
  const board = new AlarmBoard(client);
  const pages = new Hono()
    .get('/', (c) => c.redirect(`/${token}/review`))
    .get('/:script{(?:review|tab)\\.js}', async (c) =>
      c.body(await readFile(new URL(c.req.param('script'), SCRIPTS), 'utf8'), 200, {
        'Content-Type': 'text/javascript',
      }),
    )
    .route('/', reviewRoutes(client))
    .route('/', decisionRoutes(client, board))
    .route('/', callRoutes(client, tenant.agent));

  return new Hono({ strict: false })
    .use(browserPolicy, ownPagesOnly(token), bodyLimit({ maxSize: MAX_FORM_BYTES }))
    .use(async (c, next) => {
      c.setRenderer(async (content, screen) =>
        c.html(frame(tenant, screen, await board.banner(screen === 'Review'), content)),
      );
      await next();
      // A tab that closes says so with a post, which changes nothing and has no content.
      if (c.req.method === 'POST' && c.res.status !== 204) board.expire();
    })
    .route(`/${token}`, pages)
    .notFound((c) => c.text('The console has no such page.', 404))
    .onError(async (error, c) => {
      c.status(statusOf(error));
      const page = html`<h1>That did not work</h1>${notice(error.message, 'alarm')}<p>Go back, and try again.</p>`;
      return c.html(frame(tenant, undefined, await board.banner(), page));
    });
}

function statusOf(error: Error): ContentfulStatusCode {
  if (error instanceof HTTPException) return error.status;
  return error instanceof DecisionError ? (STATUS_BY_CODE[error.code] ?? 503) : 500;
}
