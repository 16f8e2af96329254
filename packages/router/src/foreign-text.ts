import { type Json, redact } from '@decisions/protocol';

/** What somebody else's error says, fit to show. */
export function foreignText(error: unknown, secrets: readonly (Json | undefined)[] = []): string {
  const { message, code } = Object(error) as { message?: unknown; code?: unknown };
  const text = [error, message, code].find((part): part is string => typeof part === 'string' && part !== '');
  return (text && redact(text, secrets)) || 'It gave no cause.';
}
