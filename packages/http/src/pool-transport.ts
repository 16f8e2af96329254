import { Buffer } from 'node:buffer';
import { Readable } from 'node:stream';
import { oncePer } from '@decisions/protocol/internal';
import type { Connection } from './connection';
import { createPool, type Pool } from './pool';
import {
  type HttpReply,
  type HttpRequest,
  MAX_REPLY_BYTES,
  REPLY_TOO_LARGE,
  type SendOptions,
  STALE_CONNECTION,
  type Transport,
  transportError,
} from './transport';

const SLICE_LENGTH = 64 * 1024;
const CLOSED_BY_PEER: ReadonlySet<unknown> = new Set(['UND_ERR_SOCKET', 'ECONNRESET', 'EPIPE']);
const decoder = new TextDecoder();

/** Every copy of this code in a process shares the pools. Change the number when `Pool` or `SendOptions` changes. */
const POOLS: unique symbol = Symbol.for('decisions.pools.1');

/** The transport for Node: kept-alive connections, at most `maxConnections` to an origin. */
export function poolTransport(maxConnections: number): Transport {
  const shared = globalThis as { [POOLS]?: Map<string, Pool> };
  shared[POOLS] ??= new Map();
  const pools = shared[POOLS];
  const poolAt = oncePer(({ origin }: URL) => {
    // Each bound has a pool of its own, so that no provider's bound loosens or tightens another's.
    const key = `${maxConnections} ${origin}`;
    if (!pools.has(key)) pools.set(key, createPool(origin, maxConnections));
    return pools.get(key) as Pool;
  });
  return (request, options) => send(poolAt(request.url), request, options);
}

async function send(pool: Pool, request: HttpRequest, options: SendOptions): Promise<HttpReply> {
  const { cancellation } = options;
  const acquired = pool.acquire(options);
  // Nearly every call finds an idle connection, and need not pay for a promise.
  const connection = acquired instanceof Promise ? await acquired : acquired;
  const isReused = connection.releasedAtMs !== undefined;
  const progress = { replyStarted: false };
  const unlisten = cancellation.onCancel(connection.destroy);
  try {
    cancellation.throwIfCancelled();
    const reply = await dispatch(connection, request, progress);
    if (reply.headers.connection === 'close' || cancellation.isCancelled) pool.discard(connection);
    else pool.release(connection);
    return reply;
  } catch (error) {
    pool.discard(connection);
    if (!isReused || progress.replyStarted || !CLOSED_BY_PEER.has((error as NodeJS.ErrnoException).code)) throw error;
    // The others have been idle for longer still, and a resend must not meet the same fate.
    pool.discardIdle();
    throw transportError(STALE_CONNECTION);
  } finally {
    unlisten();
  }
}

function dispatch(
  { dispatcher }: Connection,
  request: HttpRequest,
  progress: { replyStarted: boolean },
): Promise<HttpReply> {
  return new Promise((resolve, reject) => {
    const { origin, pathname, search } = request.url;
    const chunks: Buffer[] = [];
    let size = 0;
    let head: Omit<HttpReply, 'text'>;
    const { headers, body } = payload(request);
    dispatcher.dispatch(
      { origin, path: pathname + search, method: 'POST', headers, body },
      {
        // undici tells its two handler interfaces apart by this member.
        onRequestStart() {},
        onResponseStart(_controller, status, headers) {
          progress.replyStarted = true;
          head = { status, headers };
        },
        onResponseData(controller, chunk) {
          size += chunk.length;
          if (size > MAX_REPLY_BYTES) controller.abort(transportError(REPLY_TOO_LARGE));
          else chunks.push(chunk);
        },
        onResponseEnd() {
          const bytes = chunks.length === 1 ? chunks[0] : Buffer.concat(chunks, size);
          resolve({ status: head.status, headers: head.headers, text: decoder.decode(bytes) });
        },
        onResponseError(_controller, error) {
          reject(error);
        },
      },
    );
  });
}

function payload({ headers, body }: HttpRequest): { headers: HttpRequest['headers']; body: string | Readable } {
  if (body.length === 1) return { headers, body: body[0] as string };
  const length = body.reduce((total, part) => total + Buffer.byteLength(part), 0);
  return { headers: { ...headers, 'content-length': String(length) }, body: Readable.from(slices(body)) };
}

/** Turns parts into bytes a little at a time, so that memory does not grow with the images in flight. */
function* slices(parts: readonly string[]): Generator<Buffer> {
  for (const part of parts) {
    for (let start = 0; start < part.length; ) {
      let end = start + SLICE_LENGTH;
      if ((part.codePointAt(end - 1) ?? 0) > 0xffff) end++;
      yield Buffer.from(part.slice(start, end));
      start = end;
    }
  }
}
