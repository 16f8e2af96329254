import { Buffer } from 'node:buffer';

/** ONNX's numbers for element types. */
export const ELEMENT = { float32: 1, int32: 6, int64: 7, float16: 10 } as const;

type Element = (typeof ELEMENT)[keyof typeof ELEMENT];
type Attribute = number | readonly number[] | { readonly float: number };

/** A tensor whose bytes stay in another file, which must be in the graph's folder. */
export interface ExternalTensor {
  readonly element: Element;
  readonly shape: readonly number[];
  readonly location: string;
  readonly offset: number;
  readonly length: number;
}

/** Writes an ONNX model. Methods return the name of the value that they add. Field numbers are those of onnx.proto. */
export class OnnxGraph {
  readonly #fields: Buffer[] = [];

  input(name: string, element: Element): string {
    this.#fields.push(field(11, port(name, element)));
    return name;
  }

  output(name: string, value: string): void {
    this.#fields.push(field(1, [field(1, value), field(2, name), field(4, 'Identity')]));
    this.#fields.push(field(12, port(name, ELEMENT.float32)));
  }

  op(type: string, inputs: readonly string[], attributes: Readonly<Record<string, Attribute>> = {}): string {
    const name = `v${this.#fields.length}`;
    const settings = Object.entries(attributes).map(([key, value]) => field(5, [field(1, key), ...attribute(value)]));
    this.#fields.push(
      field(1, [...inputs.map((input) => field(1, input)), field(2, name), field(4, type), ...settings]),
    );
    return name;
  }

  integers(values: readonly number[]): string {
    return this.#tensor(
      ELEMENT.int64,
      [values.length],
      values.map((value) => field(7, value)),
    );
  }

  scalar(value: number): string {
    return this.#tensor(ELEMENT.float32, [], [floatField(4, value)]);
  }

  external({ element, shape, ...place }: ExternalTensor): string {
    const entries = Object.entries(place).map(([key, value]) => field(13, [field(1, key), field(2, String(value))]));
    return this.#tensor(element, shape, [...entries, field(14, 1)]);
  }

  /** The model's file: format version 9, with operator set 20. */
  encode(): Buffer {
    return Buffer.concat([field(1, 9), field(7, [field(2, 'graph'), ...this.#fields]), field(8, [field(2, 20)])]);
  }

  #tensor(element: Element, shape: readonly number[], data: readonly Buffer[]): string {
    const name = `v${this.#fields.length}`;
    this.#fields.push(field(5, [...shape.map((size) => field(1, size)), field(2, element), field(8, name), ...data]));
    return name;
  }
}

function port(name: string, element: Element): Buffer[] {
  return [field(1, name), field(2, [field(1, [field(1, element)])])];
}

function attribute(value: Attribute): Buffer[] {
  if (typeof value === 'number') return [field(3, value), field(20, 2)];
  if ('float' in value) return [floatField(2, value.float), field(20, 1)];
  return [...value.map((each) => field(8, each)), field(20, 7)];
}

/** One field in Protocol Buffers' encoding: an integer, a string, or a message given as its own fields. */
function field(number: number, value: number | string | readonly Buffer[]): Buffer {
  if (typeof value === 'number') return Buffer.from([...varint(number << 3), ...varint(value)]);
  const bytes = typeof value === 'string' ? Buffer.from(value) : Buffer.concat(value);
  return Buffer.concat([Buffer.from([...varint((number << 3) | 2), ...varint(bytes.length)]), bytes]);
}

function floatField(number: number, value: number): Buffer {
  const bytes = Buffer.from([(number << 3) | 5, 0, 0, 0, 0]);
  bytes.writeFloatLE(value, 1);
  return bytes;
}

function varint(value: number): number[] {
  const bytes: number[] = [];
  let rest = BigInt.asUintN(64, BigInt(value));
  for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return [...bytes, Number(rest)];
}
