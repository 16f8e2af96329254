import { createHash, type Hash } from 'node:crypto';
import { closeSync, createReadStream, existsSync, openSync, statSync, writeFileSync } from 'node:fs';
import { InputError } from '../files/input-error';
import type { Journal } from './journal';

const BYTES_PER_CHECKPOINT = 65_536;

export interface OutputFile {
  write(text: string): void;
  close(): void;
}

/** Refuses an output that holds anything but what this batch's earlier runs wrote. */
export async function checkOutput(out: string, input: string, { checkpoint }: Journal): Promise<void> {
  if (!existsSync(out)) return;
  const [found, source] = [statSync(out, { bigint: true }), statSync(input, { bigint: true })];
  if (found.ino === source.ino && found.dev === source.dev)
    throw new InputError('--out is the input. Choose another file.');
  if (!checkpoint) throw new InputError(`${out} already exists, and is not from this batch. Choose another --out.`);
  const sizeFits = checkpoint.final ? found.size === BigInt(checkpoint.bytes) : found.size >= checkpoint.bytes;
  if (sizeFits && (await digestOf(out, checkpoint.bytes)) === checkpoint.digest) return;
  throw new InputError(
    `${out} has changed since this batch wrote it. Move it away, and it will be written again without paying twice.`,
  );
}

export async function digestOf(path: string, bytes = Number.POSITIVE_INFINITY): Promise<string> {
  const hash = createHash('sha256');
  if (bytes > 0) for await (const chunk of createReadStream(path, { end: bytes - 1 })) hash.update(chunk);
  return hash.digest('hex');
}

/** Starts the output from empty, and tells the journal now and then what it holds. */
export function openOutput(out: string, journal: Journal): OutputFile {
  const hash: Hash = createHash('sha256');
  let bytes = 0;
  let noted = 0;
  const checkpoint = (final?: true): void => {
    journal.append({ output: { bytes, digest: hash.copy().digest('hex'), final } });
    noted = bytes;
  };
  checkpoint();
  const file = openSync(out, 'w');
  return {
    write(text) {
      writeFileSync(file, text);
      hash.update(text);
      bytes += Buffer.byteLength(text);
      if (bytes - noted >= Math.min(noted, BYTES_PER_CHECKPOINT)) checkpoint();
    },
    close() {
      closeSync(file);
      checkpoint(true);
    },
  };
}
