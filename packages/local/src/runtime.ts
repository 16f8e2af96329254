import { DecisionError } from '@decisions/protocol';

export type Runtime = typeof import('@huggingface/transformers');

/** By default the runtime's threads spin between runs, which takes cores from the application and the other model. */
const SESSION_OPTIONS = { extra: { session: { intra_op: { allow_spinning: '0' } } } };

/** `graph` says where the model's ONNX file is, if not in the usual place. */
export async function openPretrained({ AutoTokenizer, AutoModel }: Runtime, folder: string, graph: object = {}) {
  const options = { local_files_only: true, dtype: 'fp32', session_options: SESSION_OPTIONS, ...graph } as const;
  const tokenizer = await AutoTokenizer.from_pretrained(folder, { local_files_only: true });
  return { tokenizer, model: await AutoModel.from_pretrained(folder, options) };
}

export async function importRuntime(): Promise<Runtime> {
  try {
    return await import('@huggingface/transformers');
  } catch (cause) {
    const message = 'local could not load its runtime. Install it with: npm install @huggingface/transformers';
    throw new DecisionError('decision_disabled', message, { provider: 'local', reason: 'disabled', cause });
  }
}
