import { Buffer } from 'node:buffer';
import { open } from 'node:fs/promises';
import { basename } from 'node:path';
import { ELEMENT, type ExternalTensor } from './onnx-graph';

interface Entry {
  readonly dtype: string;
  readonly shape: readonly number[];
  readonly data_offsets: readonly [number, number];
}

/** Says where each half-precision tensor lies in a safetensors file: an 8-byte length, a JSON index, then the data. */
export async function locateTensors(path: string): Promise<(name: string) => ExternalTensor> {
  const file = await open(path);
  try {
    const read = async (position: number, length: number): Promise<Buffer> =>
      (await file.read(Buffer.alloc(length), 0, length, position)).buffer;
    const indexBytes = Number((await read(0, 8)).readBigUInt64LE());
    if (indexBytes > (await file.stat()).size) throw new Error(`${basename(path)} is not a safetensors file`);
    const index: Partial<Record<string, Entry>> = JSON.parse(String(await read(8, indexBytes)));
    return (name) => {
      const entry = index[name];
      if (entry?.dtype !== 'F16') throw new Error(`${basename(path)} has no half-precision ${name}`);
      const [start, end] = entry.data_offsets;
      const offset = 8 + indexBytes + start;
      return { element: ELEMENT.float16, shape: entry.shape, location: basename(path), offset, length: end - start };
    };
  } finally {
    await file.close();
  }
}
