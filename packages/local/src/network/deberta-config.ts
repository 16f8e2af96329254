/** The parts of a DeBERTa-v3 `config.json` that shape the network. */
export interface DebertaConfig {
  readonly layers: number;
  readonly heads: number;
  readonly width: number;
  readonly maxTokens: number;
  readonly positionBuckets: number;
  readonly epsilon: number;
  /** Which output means that the text entails the statement. */
  readonly entailmentIndex: number;
}

/** What the graph assumes. A model that differs would run and give wrong numbers. */
const REQUIRED: Readonly<Record<string, unknown>> = {
  model_type: 'deberta-v2',
  hidden_act: 'gelu',
  pooler_hidden_act: 'gelu',
  norm_rel_ebd: 'layer_norm',
  relative_attention: true,
  share_att_key: true,
  position_biased_input: false,
  type_vocab_size: 0,
};

/** Reads `config.json`, and throws unless it describes a DeBERTa-v3 entailment classifier. */
export function readConfig(json: Readonly<Record<string, unknown>>): DebertaConfig {
  const unsupported = (key: string): Error =>
    new Error(`only DeBERTa-v3 is supported, and config.json has ${key} ${JSON.stringify(json[key])}`);
  const positive = (key: string): number => {
    const value = json[key];
    if (typeof value !== 'number' || value <= 0) throw unsupported(key);
    return value;
  };

  for (const [key, value] of Object.entries(REQUIRED)) {
    if (json[key] !== value) throw unsupported(key);
  }
  for (const key of ['conv_kernel_size', 'max_relative_positions']) {
    if (Number(json[key]) > 0) throw unsupported(key);
  }
  const attention = String(json.pos_att_type);
  if (!attention.includes('c2p') || !attention.includes('p2c')) throw unsupported('pos_att_type');

  const labels = Object.entries(json.id2label ?? {});
  const entailment = labels.find(([, label]) => String(label).toLowerCase() === 'entailment');
  if (!entailment || labels.length < 2) {
    throw new Error('it is not an entailment model: config.json has no "entailment" label');
  }

  return {
    layers: positive('num_hidden_layers'),
    heads: positive('num_attention_heads'),
    width: positive('hidden_size'),
    maxTokens: positive('max_position_embeddings'),
    positionBuckets: positive('position_buckets'),
    epsilon: positive('layer_norm_eps'),
    entailmentIndex: Number(entailment[0]),
  };
}
