import { DecisionError } from '@decisions/protocol';

export type Runtime = typeof import('@huggingface/transformers');

/** By default the runtime's threads spin between runs, which takes cores from the application and the other model. */
export const SESSION_OPTIONS: { readonly extra: Record<string, unknown> } = {
  extra: { session: { intra_op: { allow_spinning: '0' } } },
};

export async function importRuntime(): Promise<Runtime> {
  try {
    return await import('@huggingface/transformers');
  } catch (cause) {
    const message = 'local could not load its runtime. Install it with: npm install @huggingface/transformers';
    throw new DecisionError('decision_disabled', message, { provider: 'local', reason: 'disabled', cause });
  }
}
