import { createReadStream } from 'node:fs';
import { InputError } from './input-error';

const PROBLEM_BY_CODE: Readonly<Record<string, string>> = {
  ENOENT: 'does not exist',
  EISDIR: 'is a folder, not a file',
  EACCES: 'may not be read',
};

/** A file's text, a piece at a time, without any byte-order mark. */
export async function* readText(path: string, encoding = 'utf-8'): AsyncGenerator<string> {
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    for await (const chunk of createReadStream(path)) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    if (code === 'ERR_ENCODING_NOT_SUPPORTED') throw new InputError(`${encoding} is not a known encoding.`);
    if (code !== 'ERR_ENCODING_INVALID_ENCODED_DATA')
      throw new InputError(`${path} ${PROBLEM_BY_CODE[code] ?? `cannot be read: ${message}`}.`);
    throw new InputError(
      `${path} is not ${encoding.toUpperCase()} text. Save it as CSV UTF-8, or name its encoding with --encoding, such as windows-1252 or utf-16le.`,
    );
  }
}
