import { proxyDispatcher, proxyFor } from '@decisions/http/proxy';
import { DecisionError } from '@decisions/protocol';
import { readHubSettings } from './hub-settings';

export interface HubFile {
  /** Where in the file `body` starts. It is 0 if the hub ignored the request for a later start. */
  readonly fromByte: number;
  /** The length of `body`, if the hub announced it. */
  readonly bytes: number | undefined;
  readonly body: AsyncIterable<Uint8Array>;
}

type GetFile = (file: string, fromByte?: number) => Promise<HubFile>;

interface Repository {
  readonly model: string;
  readonly revision: string;
  readonly signal: AbortSignal;
}

/**
 * Lets `work` read a model's files from the hub, and closes all connections after it. The runtime's own downloader
 * takes no signal or timeout, cannot resume, and its address can only be changed for the whole process.
 */
export async function withHub(
  { model, revision, signal }: Repository,
  work: (get: GetFile) => Promise<void>,
): Promise<void> {
  const { address, token, stallMs } = readHubSettings();
  const dispatcher = await proxyDispatcher();
  const { host } = new URL(address);
  const controller = new AbortController();
  const stall = setTimeout(() => controller.abort(new Error(`${host} sent nothing for ${stallMs} ms`)), stallMs);
  const stop = AbortSignal.any([signal, controller.signal]);

  const failure = (what: string, error: unknown): unknown =>
    stop.aborted ? stop.reason : new Error(`${what} (${networkCause(error)})`);

  async function* watched(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    try {
      for await (const chunk of body) {
        stall.refresh();
        yield chunk;
      }
    } catch (error) {
      throw failure(`the connection to ${host} broke`, error);
    }
  }

  const get: GetFile = async (file, fromByte = 0) => {
    const { ok, status, headers, body, url } = await fetch(`${address}/${model}/resolve/${revision}/${file}`, {
      signal: stop,
      ...(dispatcher && ({ dispatcher } as object)),
      headers: {
        // Uncompressed, so that the announced length is the number of bytes to come.
        'accept-encoding': 'identity',
        // `fetch` drops this on a redirect to another origin, such as the hub's file storage.
        ...(token && { authorization: `Bearer ${token}` }),
        ...(fromByte > 0 && { range: `bytes=${fromByte}-` }),
      },
    }).catch((error) => {
      throw failure(`${host} could not be reached`, error);
    });
    if (!ok || !body) {
      const proxy = proxyFor(new URL(url));
      throw new Error(
        `${host} answered ${status} for ${file}${proxy ? `, through the proxy in ${proxy.variable}` : ''}`,
      );
    }
    stall.refresh();
    const bytes = Number(headers.get('content-length')) || undefined;
    // `values` locks the stream now. `fetch` empties an unlocked one when its `Response` is garbage-collected.
    return { fromByte: status === 206 ? fromByte : 0, bytes, body: watched(body.values()) };
  };

  try {
    await work(get);
  } finally {
    clearTimeout(stall);
    controller.abort();
    await dispatcher?.destroy();
  }
}

/** `fetch` says only "fetch failed", and keeps the reason in `cause`. */
function networkCause(error: unknown): string {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  if (cause instanceof DecisionError) return cause.message;
  return cause instanceof Error ? (cause as NodeJS.ErrnoException).code || cause.message : String(cause);
}
