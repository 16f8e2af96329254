import { proxyFor } from '@decisions/http/proxy';
import { DecisionError } from '@decisions/protocol';
import type { HubSettings } from './hub-settings';

const MOST_REDIRECTS = 10;
const LONGEST_WAIT_MS = 30_000;
const REDIRECT_STATUSES: readonly number[] = [301, 302, 303, 307, 308];
const BUSY_STATUSES: readonly number[] = [408, 429, 500, 502, 503, 504];
const DROPPED_CODES: readonly string[] = ['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET'];

export interface HubReply {
  /** Where in the file `body` starts. It is 0 if the hub ignored the request for a later start. */
  readonly fromByte: number;
  /** The length of `body`, if the hub announced it. */
  readonly bytes: number | undefined;
  readonly etag: string | null;
  readonly body: AsyncIterable<Uint8Array>;
}

interface FileRequest extends HubSettings {
  readonly url: URL;
  readonly file: string;
  readonly fromByte: number;
  readonly dispatcher: object | undefined;
  readonly signal: AbortSignal;
}

/** A failure that may pass. An `interruption` is a host that is there, but was busy or dropped the connection. */
export class TransferError extends Error {
  constructor(
    message: string,
    readonly kind: 'interruption' | 'silence' | 'unreachable',
    /** How long the host asked to be left alone. */
    readonly waitMs = 0,
  ) {
    super(message);
  }
}

/** One try at a file. Redirects are followed here, so that an error names the host that failed. */
export async function requestFile(request: FileRequest): Promise<HubReply> {
  const { file, fromByte, token, stallMs, dispatcher } = request;
  const stall = new AbortController();
  const signal = AbortSignal.any([request.signal, stall.signal]);
  let { url } = request;

  const hostName = (): string =>
    url.origin === request.url.origin ? url.host : `${url.host} (where ${request.url.host} keeps the file)`;

  async function waitFor<Result>(step: Promise<Result>, problem: string, kind?: 'interruption'): Promise<Result> {
    const timer = setTimeout(() => stall.abort(), stallMs);
    try {
      return await step;
    } catch (error) {
      request.signal.throwIfAborted();
      if (signal.aborted) throw new TransferError(`${hostName()} sent nothing for ${stallMs} ms`, 'silence');
      const cause = networkCause(error);
      const isDropped = DROPPED_CODES.includes(cause);
      throw new TransferError(`${problem} (${cause})`, kind ?? (isDropped ? 'interruption' : 'unreachable'));
    } finally {
      clearTimeout(timer);
    }
  }

  async function* watched(chunks: AsyncIterator<Uint8Array>): AsyncGenerator<Uint8Array> {
    const problem = `the connection to ${hostName()} broke`;
    for (;;) {
      const { done, value } = await waitFor(chunks.next(), problem, 'interruption');
      if (done) return;
      yield value;
    }
  }

  for (let redirects = 0; ; redirects++) {
    const sent = fetch(url, {
      signal,
      redirect: 'manual',
      ...(dispatcher && ({ dispatcher } as object)),
      headers: {
        // Uncompressed, so that the announced length is the number of bytes to come.
        'accept-encoding': 'identity',
        ...(token && url.origin === request.url.origin && { authorization: `Bearer ${token}` }),
        ...(fromByte > 0 && { range: `bytes=${fromByte}-` }),
      },
    });
    const { ok, status, headers, body } = await waitFor(sent, `${hostName()} could not be reached`);
    if (ok && body) {
      const start = status === 206 ? Number(headers.get('content-range')?.match(/\d+/)?.[0] ?? fromByte) : 0;
      if (start > fromByte) throw new Error(`${hostName()} sent another part of ${file} than was asked for`);
      const bytes = Number(headers.get('content-length')) || undefined;
      // `values` locks the stream now. `fetch` empties an unlocked one when its `Response` is garbage-collected.
      return { fromByte: start, bytes, etag: headers.get('etag'), body: watched(body.values()) };
    }
    await body?.cancel().catch(() => {});

    const location = REDIRECT_STATUSES.includes(status) && redirects < MOST_REDIRECTS && headers.get('location');
    const next = location && URL.parse(location, url.href);
    if (next && /^https?:$/.test(next.protocol) && !next.username && !next.password) {
      url = next;
      continue;
    }
    const proxy = proxyFor(url);
    const message = `${hostName()} answered ${status} for ${file}${proxy ? `, through the proxy in ${proxy.variable}` : ''}`;
    if (!BUSY_STATUSES.includes(status)) throw new Error(message);
    const waitMs = Number(headers.get('retry-after')) * 1000 || 0;
    throw waitMs > LONGEST_WAIT_MS ? new Error(message) : new TransferError(message, 'interruption', waitMs);
  }
}

/** `fetch` says only "fetch failed", and keeps the reason in `cause`. */
function networkCause(error: unknown): string {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  if (cause instanceof DecisionError) return cause.message;
  return cause instanceof Error ? (cause as NodeJS.ErrnoException).code || cause.message : String(cause);
}
