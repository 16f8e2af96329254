import { type Field, floatMessage, message } from './protobuf';
import type { StoredTensor } from './safetensors';

// Field numbers and type codes throughout are those of onnx.proto.
export const FLOAT = 1;
const INT64 = 7;
const STORED_TYPES: Readonly<Record<string, number>> = { F32: FLOAT, F16: 10, BF16: 16 };
const IR_VERSION = 9;
const OPSET = 20;

type Attribute = number | readonly number[] | { readonly float: number };

/** Writes an ONNX model node by node. Each method returns the name of the value that it adds. */
export class OnnxGraph {
  readonly #fields: Field[] = [];

  /** A row of token ids of any length. */
  input(name: string): string {
    this.#fields.push([11, valueInfo(name, INT64, [1, 'tokens'])]);
    return name;
  }

  op(type: string, inputs: readonly string[], attributes: Record<string, Attribute> = {}): string {
    const output = this.#nextName();
    const node = message(
      ...inputs.map((input): Field => [1, input]),
      [2, output],
      [4, type],
      ...Object.entries(attributes).map(([name, value]): Field => [5, attribute(name, value)]),
    );
    this.#fields.push([1, node]);
    return output;
  }

  /** A list of whole numbers, or a scalar. */
  ints(value: number | readonly number[]): string {
    const data = new Uint8Array(BigInt64Array.from([value].flat(), BigInt).buffer);
    return this.#initializer(INT64, typeof value === 'number' ? [] : [value.length], [[9, data]]);
  }

  float(value: number): string {
    return this.#initializer(FLOAT, [], [[9, new Uint8Array(Float32Array.of(value).buffer)]]);
  }

  /** Points at a tensor inside another file, so that the weights are not copied into the graph. */
  stored(file: string, tensor: StoredTensor): string {
    const type = STORED_TYPES[tensor.dtype];
    if (type === undefined) throw new Error(`weights of type ${tensor.dtype} are not supported`);
    const place = { location: file, offset: tensor.offsetBytes, length: tensor.lengthBytes };
    return this.#initializer(type, tensor.shape, [
      ...Object.entries(place).map(([key, value]): Field => [13, message([1, key], [2, `${value}`])]),
      [14, 1],
    ]);
  }

  /** The finished model, whose one output is the row `value` under the given name. */
  encode(outputName: string, value: string): Uint8Array {
    const graph = message(
      ...this.#fields,
      [1, message([1, value], [2, outputName], [4, 'Identity'])],
      [2, 'model'],
      [12, valueInfo(outputName, FLOAT, [1, 'labels'])],
    );
    return message([1, IR_VERSION], [7, graph], [8, message([2, OPSET])]);
  }

  #initializer(type: number, shape: readonly number[], data: readonly Field[]): string {
    const name = this.#nextName();
    const dimensions = shape.map((size): Field => [1, size]);
    this.#fields.push([5, message(...dimensions, [2, type], [8, name], ...data)]);
    return name;
  }

  #nextName(): string {
    return `v${this.#fields.length}`;
  }
}

function attribute(name: string, value: Attribute): Uint8Array {
  if (typeof value === 'number') return message([1, name], [3, value], [20, 2]);
  if ('float' in value) {
    return Buffer.concat([message([1, name], [20, 1]), floatMessage(2, value.float)]);
  }
  return message([1, name], ...value.map((item): Field => [8, item]), [20, 7]);
}

function valueInfo(name: string, type: number, shape: readonly (number | string)[]): Uint8Array {
  const sizes = shape.map((size): Field => [1, message([typeof size === 'number' ? 1 : 2, size])]);
  return message([1, name], [2, message([1, message([1, type], [2, message(...sizes)])])]);
}
