/** A field number and its value: a whole number from 0 up, text, or bytes such as a nested message. */
export type Field = readonly [number, number | string | Uint8Array];

/** Encodes one Protocol Buffers message. A repeated field is listed once for each value. */
export function message(...fields: readonly Field[]): Uint8Array {
  return Buffer.concat(
    fields.flatMap(([field, value]) => {
      if (typeof value === 'number') return [varint(field * 8), varint(value)];
      const bytes = typeof value === 'string' ? Buffer.from(value) : value;
      return [varint(field * 8 + 2), varint(bytes.length), bytes];
    }),
  );
}

/** Encodes a message that holds one 32-bit float. Messages merge when joined end to end. */
export function floatMessage(field: number, value: number): Uint8Array {
  return Buffer.concat([varint(field * 8 + 5), new Uint8Array(Float32Array.of(value).buffer)]);
}

function varint(value: number): Uint8Array {
  const bytes: number[] = [];
  let rest = value;
  for (; rest >= 128; rest = Math.floor(rest / 128)) bytes.push((rest % 128) + 128);
  return Uint8Array.from([...bytes, rest]);
}
