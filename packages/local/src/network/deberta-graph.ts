import type { DebertaConfig } from './deberta-config';
import { FLOAT, OnnxGraph } from './onnx-graph';
import type { StoredTensor } from './safetensors';

/**
 * DeBERTa-v3 (He et al. 2021) as an ONNX graph over the publisher's own 16-bit weights, which are
 * half the download of a 32-bit export and, unlike a quantised one, lose nothing.
 *
 * It maps one unpadded sequence, `input_ids`, to `logits`. With no batch there is no mask, and
 * nothing by which one question could change another's answer.
 */
export function debertaGraph(
  config: DebertaConfig,
  weightsFile: string,
  tensors: ReadonlyMap<string, StoredTensor>,
): Uint8Array {
  const graph = new OnnxGraph();
  const op = graph.op.bind(graph);
  const ints = graph.ints.bind(graph);
  const headWidth = config.width / config.heads;

  const stored = (name: string): string => {
    const tensor = tensors.get(name);
    if (!tensor) throw new Error(`the weights have no tensor ${name}`);
    return graph.stored(weightsFile, tensor);
  };
  const widen = (x: string): string => op('Cast', [x], { to: FLOAT });
  const weight = (name: string): string => widen(stored(name));
  const transpose = (x: string, ...perm: number[]): string => op('Transpose', [x], { perm });
  const dense = (name: string): ((x: string) => string) => {
    const matrix = transpose(weight(`${name}.weight`), 1, 0);
    const bias = weight(`${name}.bias`);
    return (x) => op('Add', [op('MatMul', [x, matrix]), bias]);
  };
  const normalise = (name: string, x: string): string =>
    op('LayerNormalization', [x, weight(`${name}.LayerNorm.weight`), weight(`${name}.LayerNorm.bias`)], {
      epsilon: { float: config.epsilon },
    });
  const splitHeads = (x: string): string => transpose(op('Reshape', [x, ints([-1, config.heads, headWidth])]), 1, 0, 2);

  const ids = op('Reshape', [graph.input('input_ids'), ints([-1])]);
  const positions = normalise('deberta.encoder', weight('deberta.encoder.rel_embeddings.weight'));
  const { rowsInUse, rowOfPair, rowOfSwappedPair } = relativePositions(graph, config, ids);

  /** Each token attends by content to content, content to position, and position to content. */
  const attend = (name: string, x: string): string => {
    const toQuery = dense(`${name}.query_proj`);
    const toKey = dense(`${name}.key_proj`);
    const query = splitHeads(toQuery(x));
    const key = splitHeads(toKey(x));
    const value = splitHeads(dense(`${name}.value_proj`)(x));
    const dot = (a: string, b: string): string => op('MatMul', [a, transpose(b, 0, 2, 1)]);
    const byPosition = (content: string, projected: string, rows: string): string => {
      const table = op('Gather', [splitHeads(projected), rowsInUse], { axis: 1 });
      return op('GatherElements', [dot(content, table), rows], { axis: 2 });
    };
    const scores = op('Sum', [
      dot(query, key),
      byPosition(query, toKey(positions), rowOfPair),
      transpose(byPosition(key, toQuery(positions), rowOfSwappedPair), 0, 2, 1),
    ]);
    const shares = op('Softmax', [op('Div', [scores, graph.float(Math.sqrt(3 * headWidth))])]);
    const mixed = transpose(op('MatMul', [shares, value]), 1, 0, 2);
    return op('Reshape', [mixed, ints([-1, config.width])]);
  };

  // Widening after the look-up keeps the vocabulary, half of all weights, at 16 bits in memory.
  const words = widen(op('Gather', [stored('deberta.embeddings.word_embeddings.weight'), ids]));
  let hidden = normalise('deberta.embeddings', words);

  for (let index = 0; index < config.layers; index++) {
    const layer = `deberta.encoder.layer.${index}`;
    const addTo = (residual: string, name: string, x: string): string =>
      normalise(name, op('Add', [dense(`${name}.dense`)(x), residual]));
    hidden = addTo(hidden, `${layer}.attention.output`, attend(`${layer}.attention.self`, hidden));
    // The classifier reads only the first token, so the last layer can drop the others here.
    if (index === config.layers - 1) hidden = op('Gather', [hidden, ints([0])]);
    const expanded = op('Gelu', [dense(`${layer}.intermediate.dense`)(hidden)]);
    hidden = addTo(hidden, `${layer}.output`, expanded);
  }

  return graph.encode('logits', dense('classifier')(op('Gelu', [dense('pooler.dense')(hidden)])));
}

interface RelativePositions {
  /** The row of the position table for each distance from 1 - n to n - 1, given n tokens. */
  readonly rowsInUse: string;
  /** For each head and pair of tokens (i, j), where distance i - j lies among those rows. */
  readonly rowOfPair: string;
  /** The same for distance j - i. */
  readonly rowOfSwappedPair: string;
}

function relativePositions(graph: OnnxGraph, config: DebertaConfig, ids: string): RelativePositions {
  const op = graph.op.bind(graph);
  const ints = graph.ints.bind(graph);
  const farthest = config.maxTokens - 1;
  const rows = Array.from({ length: 2 * farthest + 1 }, (_, i) => positionRow(i - farthest, config));

  const count = op('Size', [ids]);
  const last = op('Sub', [count, ints(1)]);
  const range = (from: string, to: string): string => op('Range', [from, to, ints(1)]);
  const distances = range(op('Neg', [last]), count);
  const j = range(ints(0), count);
  const i = op('Unsqueeze', [j, ints([1])]);
  const forEachHead = (distance: string): string =>
    op('Expand', [op('Add', [distance, last]), ints([config.heads, 1, 1])]);

  return {
    rowsInUse: op('Gather', [ints(rows), op('Add', [distances, ints(farthest)])]),
    rowOfPair: forEachHead(op('Sub', [i, j])),
    rowOfSwappedPair: forEachHead(op('Sub', [j, i])),
  };
}

/** Near distances each have a row of their own; far ones share rows on a log scale. */
function positionRow(distance: number, { positionBuckets, maxTokens }: DebertaConfig): number {
  const near = Math.floor(positionBuckets / 2);
  const size = Math.abs(distance);
  const scaled = Math.log(size / near) / Math.log((maxTokens - 1) / near);
  const bucket = size <= near ? size : Math.ceil(scaled * (near - 1)) + near;
  return Math.min(positionBuckets + Math.sign(distance) * bucket, 2 * positionBuckets - 1);
}
