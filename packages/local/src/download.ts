import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { onAbort } from '@decisions/protocol/internal';
import type { LoadTask } from './shared-load';

/** Bounds silence, not the whole download, so that a slow line still gets there. */
const STALL_MS = 5000;

interface Download extends LoadTask {
  readonly model: string;
  readonly files: readonly string[];
  readonly folder: string;
}

/**
 * Copies a model's files from the hub into `folder`. The runtime's own downloader takes no signal or timeout, and
 * its address can only be changed for the whole process.
 */
export async function download({ model, files, folder, signal, onProgress }: Download): Promise<void> {
  signal.throwIfAborted();
  const hub = hubAddress();
  const { host } = new URL(hub);
  const controller = new AbortController();
  const stall = setTimeout(() => controller.abort(new Error(`${host} sent nothing for ${STALL_MS} ms`)), STALL_MS);
  const unlisten = onAbort(signal, (reason) => controller.abort(reason));
  let loadedBytes = 0;
  let totalBytes = 0;

  const failure = (what: string, error: unknown): unknown =>
    controller.signal.aborted ? controller.signal.reason : new Error(`${what} (${networkCause(error)})`);

  const request = async (file: string): Promise<{ file: string; body: AsyncIterable<Uint8Array> }> => {
    // Uncompressed, so that the announced length is the number of bytes to come.
    const init: RequestInit = { signal: controller.signal, headers: { 'accept-encoding': 'identity' } };
    const { ok, status, headers, body } = await fetch(`${hub}/${model}/resolve/main/${file}`, init).catch((error) => {
      throw failure(`${host} could not be reached`, error);
    });
    if (!ok || !body) throw new Error(`${host} answered ${status} for ${file}`);
    stall.refresh();
    totalBytes += Number(headers.get('content-length')) || 0;
    return { file, body };
  };

  async function* counted(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    try {
      for await (const chunk of body) {
        stall.refresh();
        loadedBytes += chunk.length;
        onProgress({ loadedBytes, totalBytes: Math.max(totalBytes, loadedBytes) });
        yield chunk;
      }
    } catch (error) {
      throw failure(`the connection to ${host} broke`, error);
    }
  }

  try {
    // All headers first, so that the total is known from the first report.
    for (const { file, body } of await Promise.all(files.map(request))) {
      const path = join(folder, file);
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, counted(body));
    }
  } finally {
    clearTimeout(stall);
    unlisten();
    controller.abort();
  }
}

function hubAddress(): string {
  const address = process.env.HF_ENDPOINT?.trim() || 'https://huggingface.co';
  const url = URL.canParse(address) ? new URL(address) : undefined;
  // `fetch` refuses credentials in a URL, with an error that quotes them.
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new Error('HF_ENDPOINT must be an http or https URL with no user or password');
  }
  return address.replace(/\/+$/, '');
}

/** `fetch` says only "fetch failed", and keeps the reason in `cause`. */
function networkCause(error: unknown): string {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  return cause instanceof Error ? ((cause as NodeJS.ErrnoException).code ?? cause.message) : String(cause);
}
