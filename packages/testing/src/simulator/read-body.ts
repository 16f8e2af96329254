import type { IncomingMessage } from 'node:http';
import { gunzipSync } from 'node:zlib';
import { Decompress } from 'fzstd';

const MAX_BYTES: number = 32 * 1024 * 1024;

/** A body that is refused before anyone reads its JSON. */
export class UnreadableBody extends Error {
  readonly status: 413 | 415;

  constructor(status: 413 | 415) {
    super(status === 413 ? 'The body is larger than 32 MiB.' : 'The content encoding is not supported.');
    this.status = status;
  }
}

export async function readJson(request: IncomingMessage): Promise<unknown> {
  const received = collector();
  for await (const chunk of request.iterator({ destroyOnReturn: false })) received.add(chunk);
  return JSON.parse(decompress(received.bytes(), request.headers['content-encoding']).toString());
}

function decompress(bytes: Buffer, encoding = 'identity'): Buffer {
  if (encoding === 'identity') return bytes;
  if (encoding === 'gzip') return gunzipSync(bytes, { maxOutputLength: MAX_BYTES });
  if (encoding !== 'zstd') throw new UnreadableBody(415);
  // Node 20 has no zstd of its own.
  const output = collector();
  new Decompress(output.add).push(bytes, true);
  return output.bytes();
}

function collector(): { add(chunk: Uint8Array): void; bytes(): Buffer } {
  const chunks: Uint8Array[] = [];
  let size = 0;
  return {
    add(chunk) {
      size += chunk.length;
      if (size > MAX_BYTES) throw new UnreadableBody(413);
      chunks.push(chunk);
    },
    bytes: () => Buffer.concat(chunks),
  };
}
