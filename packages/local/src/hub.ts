import { setTimeout as sleep } from 'node:timers/promises';
import { proxyDispatcher } from '@decisions/http/proxy';
import { type HubReply, requestFile, TransferError } from './hub-request';
import { readHubSettings } from './hub-settings';

/** The pause before each further try. The count starts again whenever new bytes arrive. */
const PAUSES_MS: readonly number[] = [250, 750, 2000];

type GetFile = (file: string, fromByte?: number) => Promise<HubReply>;

/**
 * Lets `work` read a model's files from the hub, and closes all connections after it. The runtime's own downloader
 * takes no signal or timeout, cannot resume, and its address can only be changed for the whole process.
 */
export async function withHub(
  { model, revision, signal }: { model: string; revision: string; signal: AbortSignal },
  work: (get: GetFile) => Promise<void>,
): Promise<void> {
  const settings = readHubSettings();
  const dispatcher = await proxyDispatcher();
  const controller = new AbortController();
  const stop = AbortSignal.any([signal, controller.signal]);

  const get: GetFile = async (file, fromByte = 0) => {
    const url = new URL(`${settings.address}/${model}/resolve/${revision}/${file}`);
    let failures = 0;

    /** Throws the error unless another try may help. */
    const pauseAfter = async (error: unknown): Promise<void> => {
      if (!(error instanceof TransferError)) throw error;
      const pauseMs = PAUSES_MS[failures++];
      // Silence has been waited out already, so it gets another try only straight after progress.
      if (pauseMs === undefined || (error.kind === 'silence' && failures > 1)) throw error;
      await sleep(Math.max(pauseMs, error.waitMs), undefined, { signal: stop }).catch(() => stop.throwIfAborted());
    };

    const open = async (fromByte: number, isResuming: boolean): Promise<HubReply> => {
      for (;;) {
        try {
          return await requestFile({ ...settings, url, file, fromByte, dispatcher, signal: stop });
        } catch (error) {
          // A host that has never answered is not waited for, so that a machine with no network fails promptly.
          if (!isResuming && error instanceof TransferError && error.kind !== 'interruption') throw error;
          await pauseAfter(error);
        }
      }
    };

    async function* resuming(first: HubReply): AsyncGenerator<Uint8Array> {
      let heldBytes = first.fromByte;
      for (let reply = first; ; reply = await open(heldBytes, true)) {
        // A branch can move between two requests. A pinned file is checked by its hash instead.
        const isResized = reply.bytes && first.bytes && reply.fromByte + reply.bytes !== first.fromByte + first.bytes;
        if (isResized || (revision === 'main' && reply.etag !== first.etag)) {
          throw new Error(`${file} changed while it was being downloaded`);
        }
        let position = reply.fromByte;
        try {
          for await (const chunk of reply.body) {
            position += chunk.length;
            // A host that ignores the range sends the held bytes again.
            if (position <= heldBytes) continue;
            yield chunk.subarray(heldBytes - position);
            [heldBytes, failures] = [position, 0];
          }
          return;
        } catch (error) {
          await pauseAfter(error);
        }
      }
    }

    const first = await open(fromByte, false);
    return { ...first, body: resuming(first) };
  };

  try {
    await work(get);
  } finally {
    controller.abort();
    await dispatcher?.destroy();
  }
}
