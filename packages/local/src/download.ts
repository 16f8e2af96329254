import { createHash } from 'node:crypto';
import { constants, createReadStream } from 'node:fs';
import { mkdir, open, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { withHub } from './hub';
import type { HubReply } from './hub-request';
import type { LoadTask } from './loading';
import type { Pin } from './pinned-models';

interface Download extends LoadTask {
  readonly model: string;
  readonly folder: string;
}

/** Copies the newest version of a model's files into `folder`. */
export function downloadLatest(
  { model, folder, signal, onProgress }: Download,
  files: readonly string[],
): Promise<void> {
  return withHub({ model, revision: 'main', signal }, async (get) => {
    // All headers first, so that the total is known from the first report.
    const replies = await Promise.all(files.map(async (file) => ({ file, ...(await get(file)) })));
    const announcedBytes = replies.reduce((total, { bytes = 0 }) => total + bytes, 0);
    let loadedBytes = 0;
    for (const { file, ...reply } of replies) {
      await save(join(folder, file), reply, (bytes) => {
        loadedBytes += bytes;
        onProgress({ loadedBytes, totalBytes: Math.max(announcedBytes, loadedBytes) });
      });
    }
  });
}

/**
 * Completes a pinned model's files in `folder`, from wherever an earlier try stopped, and checks their hashes.
 * Processes can share the folder with no lock, because they write the same bytes to the same places.
 */
export async function downloadPinned({ model, folder, signal, onProgress }: Download, pin: Pin): Promise<void> {
  const totalBytes = pinnedBytes(pin);
  let loadedBytes = 0;
  for (const [file, { bytes, sha256 }] of Object.entries(pin.files)) {
    const path = join(folder, file);
    const heldBytes = (await stat(path).catch(() => undefined))?.size ?? 0;
    const mismatch = new Error(`${file} does not match its pinned size and SHA-256`);
    if (heldBytes >= bytes) loadedBytes += bytes;
    else {
      await withHub({ model, revision: pin.revision, signal }, async (get) => {
        const reply = await get(file, heldBytes);
        // A login page must not overwrite the part that is already here.
        if (reply.bytes !== undefined && reply.fromByte + reply.bytes !== bytes) throw mismatch;
        loadedBytes += reply.fromByte;
        await save(path, reply, (arrivedBytes) => {
          loadedBytes += arrivedBytes;
          if (loadedBytes > totalBytes) throw mismatch;
          onProgress({ loadedBytes, totalBytes });
        });
      });
    }
    if ((await hashFile(path, signal)) !== sha256) {
      await rm(path, { force: true });
      throw mismatch;
    }
  }
}

export function pinnedBytes({ files }: Pin): number {
  return Object.values(files).reduce((total, { bytes }) => total + bytes, 0);
}

/** Writes in place, and never shortens the file. */
async function save(path: string, { fromByte, body }: HubReply, onSaved: (bytes: number) => void): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const file = await open(path, constants.O_WRONLY | constants.O_CREAT);
  try {
    let position = fromByte;
    for await (const chunk of body) {
      for (let done = 0; done < chunk.length; ) {
        done += (await file.write(chunk, done, chunk.length - done, position + done)).bytesWritten;
      }
      position += chunk.length;
      onSaved(chunk.length);
    }
  } finally {
    await file.close();
  }
}

async function hashFile(path: string, signal: AbortSignal): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { signal, highWaterMark: 2 ** 20 })) hash.update(chunk);
  return hash.digest('hex');
}
