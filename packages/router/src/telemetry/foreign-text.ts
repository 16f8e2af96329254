import { type Json, redact } from '@decisions/protocol';

/** What somebody else's error says, fit to show. */
export function foreignText(error: unknown, secrets: readonly (Json | undefined)[] = []): string {
  const { message, code, cause } = Object(error) as { message?: unknown; code?: unknown; cause?: { code?: unknown } };
  const text = [error, message, code].find((part): part is string => typeof part === 'string' && part !== '');
  // `fetch` says only that it failed, and keeps the reason one level down.
  const why = typeof cause?.code === 'string' ? ` (${cause.code})` : '';
  return (text && redact(text + why, secrets)) || 'It gave no cause.';
}
