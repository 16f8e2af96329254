import { createReadStream } from 'node:fs';
import { extname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { DecisionImage } from '@decisions/sdk';
import { InputError } from './input-error';
import { unreadable } from './read-text';

const MAX_BYTES: number = 5 * 1024 * 1024;

export async function readImage(path: string): Promise<DecisionImage> {
  const type = extname(path).slice(1).toLowerCase().replace('jpg', 'jpeg');
  if (!['png', 'jpeg', 'webp', 'gif'].includes(type))
    throw new InputError(`${path} must be a .png, .jpg, .webp or .gif file.`);
  const bytes = await buffer(createReadStream(path, { end: MAX_BYTES })).catch((error: Error) => {
    throw unreadable(path, error);
  });
  if (bytes.length === 0) throw new InputError(`${path} is empty.`);
  if (bytes.length > MAX_BYTES) throw new InputError(`${path} is over 5 MiB.`);
  return { data: bytes.toString('base64'), mimeType: `image/${type}` };
}
