/** A value that survives `JSON.stringify` unchanged. */
export type Json = string | number | boolean | null | readonly Json[] | { readonly [key: string]: Json };

/** Text, or structured JSON that a provider reads as it is or as JSON text. */
export type Content = string | readonly Json[] | { readonly [key: string]: Json };

/** Content for a provider that reads only text: a string as it is, structure as JSON, and nothing as `''`. */
export function contentText(content: Content | null | undefined): string {
  if (content === undefined || content === null) return '';
  return typeof content === 'string' ? content : JSON.stringify(content);
}
