import { DecisionError } from '@decisions/protocol';
import { type DecisionStore, memoryStore } from '@decisions/router';

export function storeAt(address: string): DecisionStore {
  if (address === 'memory') return memoryStore();
  const message = 'On an edge runtime, store or DECISIONS_STORE must be memory, or store must be a store object.';
  throw new DecisionError('decision_invalid', message);
}
