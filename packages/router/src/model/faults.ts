import { DecisionError, type Json, redact } from '@decisions/protocol';

/** Tells the user of a fault that did not fail a call. `cause` is shown without anything that echoes `secrets`. */
export type Report = (what: string, cause: unknown, secrets?: readonly (Json | undefined)[]) => void;

/** What somebody else's error says, fit to show. */
export function foreignText(error: unknown, secrets: readonly (Json | undefined)[] = []): string {
  const { message, code, cause } = Object(error) as { message?: unknown; code?: unknown; cause?: { code?: unknown } };
  const text = [error, message, code].find((part): part is string => typeof part === 'string' && part !== '');
  // `fetch` says only that it failed, and keeps the reason one level down.
  const why = typeof cause?.code === 'string' ? ` (${cause.code})` : '';
  return (text && redact(text + why, secrets)) || 'It gave no cause.';
}

export function invalid(message: string): DecisionError {
  return new DecisionError('decision_invalid', message);
}

/** Reads what the caller passed, whose getters and `toJSON` methods can throw anything. */
export function fromCaller<Value>(read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    if (error instanceof DecisionError) throw error;
    throw invalid(`The request could not be read: ${foreignText(error)}`);
  }
}
