/** Where one tensor lies in a safetensors file. */
export interface StoredTensor {
  readonly dtype: string;
  readonly shape: readonly number[];
  readonly offsetBytes: number;
  readonly lengthBytes: number;
}

interface HeaderEntry {
  readonly dtype: string;
  readonly shape: readonly number[];
  readonly data_offsets: readonly [number, number];
}

/** Lists the tensors of a safetensors file: an 8-byte length, a JSON header, then the data. */
export function listTensors(file: Buffer): ReadonlyMap<string, StoredTensor> {
  const dataStart = file.length < 8 ? Infinity : 8 + Number(file.readBigUInt64LE(0));
  if (dataStart > file.length) throw new Error('the weights are not a safetensors file');
  const header: Record<string, HeaderEntry> = JSON.parse(file.toString('utf8', 8, dataStart));
  const tensors = new Map<string, StoredTensor>();
  for (const [name, { dtype, shape, data_offsets }] of Object.entries(header)) {
    if (name === '__metadata__') continue;
    const [start, end] = data_offsets;
    if (dataStart + end > file.length) throw new Error('the weights file is cut short');
    tensors.set(name, { dtype, shape, offsetBytes: dataStart + start, lengthBytes: end - start });
  }
  return tensors;
}
