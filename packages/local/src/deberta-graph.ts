import type { Buffer } from 'node:buffer';
import { ELEMENT, type ExternalTensor, OnnxGraph } from './onnx-graph';

/** The members of the model's `config.json` that shape the network. */
export interface DebertaConfig {
  readonly hidden_size: number;
  readonly num_attention_heads: number;
  readonly num_hidden_layers: number;
  readonly layer_norm_eps: number;
  readonly position_buckets: number;
  readonly max_position_embeddings: number;
}

export type DebertaInputs = Record<
  'tokens' | 'padding' | 'buckets' | 'distances',
  { readonly data: BigInt64Array; readonly shape: number[] }
>;

/** Added to the attention scores of padding, which then gets a weight of exactly 0. */
const PADDING_SCORE = -1e9;

/**
 * A DeBERTa-v3 classifier as an ONNX graph, since the model is not published as one. The graph holds no weights, only
 * their places in the published file. The runtime works out once, on opening, all that does not depend on the inputs.
 */
export function debertaGraph(config: DebertaConfig, locate: (name: string) => ExternalTensor): Buffer {
  const { hidden_size: width, num_attention_heads: heads, num_hidden_layers: layers } = config;
  const graph = new OnnxGraph();
  const op = graph.op.bind(graph);
  const tokens = graph.input('tokens', ELEMENT.int64);
  const padding = graph.input('padding', ELEMENT.int64);
  const buckets = graph.input('buckets', ELEMENT.int64);
  const distances = graph.input('distances', ELEMENT.int64);

  const toFloat = (x: string): string => op('Cast', [x], { to: ELEMENT.float32 });
  const reshape = (x: string, ...sizes: string[]): string => op('Reshape', [x, op('Concat', sizes, { axis: 0 })]);
  const flip = (x: string): string => op('Transpose', [x], { perm: [0, 1, 3, 2] });
  const weight = (name: string): string => toFloat(graph.external(locate(name)));
  const parameters = (name: string): string[] => [weight(`${name}.weight`), weight(`${name}.bias`)];
  // Gemm reads a matrix as it is stored. MatMul would need each one transposed first, which slows the opening.
  const dense = (x: string, from: readonly string[]): string => op('Gemm', [x, ...from], { transB: 1 });
  const norm = (x: string, name: string): string =>
    op('LayerNormalization', [x, ...parameters(name)], { epsilon: { float: config.layer_norm_eps } });
  const addAndNorm = (x: string, skipped: string, name: string): string =>
    norm(op('Add', [dense(x, parameters(`${name}.dense`)), skipped]), `${name}.LayerNorm`);

  // Between attention steps, the tokens of all texts are the rows of one matrix.
  const textsByTokens = op('Shape', [tokens]);
  const toRows = (x: string): string => reshape(x, graph.integers([-1, width]));
  const toHeads = (x: string, leading: string): string =>
    op('Transpose', [reshape(x, leading, graph.integers([heads, width / heads]))], { perm: [0, 2, 1, 3] });
  const firstTokens = (x: string): string =>
    toRows(op('Gather', [reshape(x, textsByTokens, graph.integers([width])), graph.integers([0])], { axis: 1 }));

  const positions = norm(weight('deberta.encoder.rel_embeddings.weight'), 'deberta.encoder.LayerNorm');
  const eachHead = op('Concat', [op('Shape', [tokens], { end: 1 }), graph.integers([heads, 1, 1])], { axis: 0 });
  const bucketOfPair = op('Expand', [op('Cast', [distances], { to: ELEMENT.int32 }), eachHead]);
  const paddingScores = op('Mul', [toFloat(padding), graph.scalar(PADDING_SCORE)]);
  const scale = graph.scalar(1 / Math.sqrt((3 * width) / heads));

  // A score has three terms: content to content, content to relative position, and relative position to content.
  const attend = (x: string, name: string): string => {
    const [toQuery, toKey] = [parameters(`${name}.query_proj`), parameters(`${name}.key_proj`)];
    // Queries are scaled in place of scores, which are many more.
    const queries = (rows: string): string => op('Mul', [dense(rows, toQuery), scale]);
    const query = toHeads(queries(x), textsByTokens);
    const key = flip(toHeads(dense(x, toKey), textsByTokens));
    const value = toHeads(dense(x, parameters(`${name}.value_proj`)), textsByTokens);
    const used = (rows: string): string => op('Gather', [toHeads(rows, graph.integers([1, -1])), buckets], { axis: 2 });
    const scores = op('Sum', [
      op('MatMul', [query, key]),
      op('GatherElements', [op('MatMul', [query, flip(used(dense(positions, toKey)))]), bucketOfPair], { axis: 3 }),
      op('GatherElements', [op('MatMul', [used(queries(positions)), key]), bucketOfPair], { axis: 2 }),
      paddingScores,
    ]);
    const shares = op('Softmax', [scores], { axis: -1 });
    return toRows(op('Transpose', [op('MatMul', [shares, value])], { perm: [0, 2, 1, 3] }));
  };

  // Rows are picked before they are widened, so that most of this, the largest table, is never read.
  const words = op('Gather', [graph.external(locate('deberta.embeddings.word_embeddings.weight')), tokens]);
  let x = norm(toRows(toFloat(words)), 'deberta.embeddings.LayerNorm');
  for (let index = 0; index < layers; index++) {
    const layer = `deberta.encoder.layer.${index}`;
    // The classifier reads only each text's first token, so the last layer drops the others.
    const keep = index === layers - 1 ? firstTokens : (rows: string): string => rows;
    x = addAndNorm(keep(attend(x, `${layer}.attention.self`)), keep(x), `${layer}.attention.output`);
    x = addAndNorm(op('Gelu', [dense(x, parameters(`${layer}.intermediate.dense`))]), x, `${layer}.output`);
  }
  graph.output('logits', dense(op('Gelu', [dense(x, parameters('pooler.dense'))]), parameters('classifier')));
  return graph.encode();
}

/** The graph's inputs for a batch of tokenised texts, padded to the longest. */
export function debertaInputs(config: DebertaConfig, texts: readonly (readonly number[])[]): DebertaInputs {
  const length = Math.max(...texts.map((text) => text.length));
  const tokens = new BigInt64Array(texts.length * length);
  const padding = new BigInt64Array(texts.length * length).fill(1n);
  texts.forEach((text, row) => {
    tokens.set(text.map(BigInt), row * length);
    padding.fill(0n, row * length, row * length + text.length);
  });

  // Only the buckets that texts of this length reach are given, and `distances` counts from the first of them.
  const first = bucketOf(config, 1 - length);
  const count = bucketOf(config, length - 1) - first + 1;
  const falling = BigInt64Array.from({ length: 2 * length - 1 }, (_, at) =>
    BigInt(bucketOf(config, length - 1 - at) - first),
  );
  const distances = new BigInt64Array(length * length);
  for (let row = 0; row < length; row++) {
    distances.set(falling.subarray(length - 1 - row, 2 * length - 1 - row), row * length);
  }
  return {
    tokens: { data: tokens, shape: [texts.length, length] },
    padding: { data: padding, shape: [texts.length, 1, 1, length] },
    buckets: { data: BigInt64Array.from({ length: count }, (_, at) => BigInt(first + at)), shape: [count] },
    distances: { data: distances, shape: [1, 1, length, length] },
  };
}

/** Short distances between tokens have a bucket each. Longer ones share buckets, on a logarithmic scale. */
function bucketOf({ position_buckets: span, max_position_embeddings: reach }: DebertaConfig, distance: number): number {
  const near = span / 2;
  const size = Math.abs(distance);
  const steps =
    size <= near ? size : near + Math.ceil((Math.log(size / near) / Math.log((reach - 1) / near)) * (near - 1));
  return Math.min(Math.max(span + Math.sign(distance) * steps, 0), 2 * span - 1);
}
