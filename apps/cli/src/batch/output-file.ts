import { createHash } from 'node:crypto';
import { closeSync, createReadStream, existsSync, openSync, statSync, writeFileSync } from 'node:fs';
import { modeOfCopy } from '../files/file-mode';
import { InputError } from '../files/input-error';
import type { Checkpoint, Journal } from './journal';

const MAX_PENDING_CHARACTERS = 65_536;

interface OutputFile {
  write(text: string): void;
  /** Puts on disk what `write` has held back. */
  flush(): void;
  close(): void;
}

/** Refuses an output that holds anything but what this batch's earlier runs wrote. */
export async function checkOutput(out: string, input: string, { checkpoints }: Journal): Promise<void> {
  if (!existsSync(out)) return;
  const [found, source] = [statSync(out, { bigint: true }), statSync(input, { bigint: true })];
  // Some network drives give every file the number 0. The checks below still keep the input from being overwritten.
  if (found.ino !== 0n && found.ino === source.ino && found.dev === source.dev)
    throw new InputError('--out is the input. Choose another file.');
  if (checkpoints.length === 0)
    throw new InputError(`${out} already exists, and is not from this batch. Choose another --out.`);
  for (const { bytes, digest, ahead, final } of checkpoints) {
    const sizeFits = ahead || final ? found.size === BigInt(bytes) : found.size >= bytes;
    if (sizeFits && (await digestOf(out, bytes)) === digest) return checkWritable(out);
  }
  throw new InputError(
    `${out} has changed since this batch wrote it. Move it away, and it will be written again without paying twice.`,
  );
}

/** On Windows, a spreadsheet locks the file that it shows. Finding that out later would cost the journal its checkpoint. */
function checkWritable(out: string): void {
  try {
    closeSync(openSync(out, 'r+'));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new InputError(
      `${out} cannot be written (${code}). Close any program that has it open, and check its rights.`,
    );
  }
}

export async function digestOf(path: string, bytes = Number.POSITIVE_INFINITY): Promise<string> {
  const hash = createHash('sha256');
  if (bytes > 0) for await (const chunk of createReadStream(path, { end: bytes - 1 })) hash.update(chunk);
  return hash.digest('hex');
}

/** Starts the output from empty. The journal hears of each write first, so that an edit is noticed even after a kill. */
export function openOutput(out: string, input: string, journal: Journal): OutputFile {
  const hash = createHash('sha256');
  let bytes = 0;
  let pending = '';
  const checkpoint = (flag: Pick<Checkpoint, 'ahead' | 'final'>): void =>
    journal.append({ output: { bytes, digest: hash.copy().digest('hex'), ...flag } });
  checkpoint({ ahead: true });
  const file = openSync(out, 'w', modeOfCopy(input));
  const flush = (): void => {
    if (pending === '') return;
    const chunk = Buffer.from(pending);
    pending = '';
    hash.update(chunk);
    bytes += chunk.length;
    checkpoint({ ahead: true });
    writeFileSync(file, chunk);
  };
  return {
    write(text) {
      pending += text;
      if (pending.length >= MAX_PENDING_CHARACTERS) flush();
    },
    flush,
    close() {
      flush();
      closeSync(file);
      checkpoint({ final: true });
    },
  };
}
