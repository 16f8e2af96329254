import { setImmediate as nextTurn } from 'node:timers/promises';
import { DecisionError } from '@decisions/protocol';

type Runtime = typeof import('@huggingface/transformers');

/** Turns text into a vector of length 1, so that the dot product of two is their similarity. */
export interface Encoder {
  /** The longest text that the model reads. */
  readonly maxTokens: number;
  countTokens(text: string): number;
  encode(text: string, signal: AbortSignal | undefined): Promise<Float32Array>;
  /** The vectors of recent questions and options, which repeat from call to call. State is never kept. */
  readonly remembered: Map<string, Float32Array>;
}

export async function importRuntime(): Promise<Runtime> {
  try {
    return await import('@huggingface/transformers');
  } catch (cause) {
    const message = 'local could not load its runtime. Install it with: npm install @huggingface/transformers';
    throw new DecisionError('decision_disabled', message, { provider: 'local', reason: 'disabled', cause });
  }
}

export async function openEncoder(runtime: Runtime, folder: string): Promise<Encoder> {
  const tokenizer = await runtime.AutoTokenizer.from_pretrained(folder, { local_files_only: true });
  const model = await runtime.AutoModel.from_pretrained(folder, { local_files_only: true, dtype: 'fp32' });

  // One text a run: with no batch and no padding, nothing lets one question change another's answer.
  const run = async (text: string): Promise<Float32Array> => {
    const inputs = tokenizer(text);
    const { last_hidden_state: hidden } = await model(inputs);
    if (!hidden) throw new Error('it is not a sentence-embedding model');
    return runtime.mean_pooling(hidden, inputs.attention_mask).normalize(2, -1).data as Float32Array;
  };
  // A model of the wrong kind should fail now, and not at the first question.
  await run('');

  let queue: Promise<unknown> = Promise.resolve();
  return {
    maxTokens: Math.min(tokenizer.model_max_length, model.config.max_position_embeddings ?? Infinity),
    remembered: new Map(),
    countTokens: (text) => tokenizer.encode(text).length,
    encode(text, signal) {
      // A run blocks the thread, so runs take turns, and timers and I/O get theirs in between.
      const vector = queue.then(async () => {
        await nextTurn();
        signal?.throwIfAborted();
        return run(text);
      });
      queue = vector.catch(() => {});
      return vector;
    },
  };
}
