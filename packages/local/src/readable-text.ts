import type { Json } from '@decisions/protocol';

/**
 * Content as lines of `name: value`. The model was trained on prose, and JSON's punctuation is noise to it. `blank` stands
 * for a field that is null or empty.
 */
export function readableText(content: Json | undefined, blank = ''): string {
  if (content === undefined || content === null) return '';
  if (typeof content !== 'object') return String(content);
  if (Array.isArray(content)) return content.map((item) => readableText(item, blank)).join('\n');
  return Object.entries(content)
    .map(([name, value]) => `${readableName(name)}: ${readableText(value, blank) || blank}`)
    .join('\n');
}

/** `pay_bill` and `payBill` as words. */
export function readableName(name: string): string {
  return name.replaceAll('_', ' ').replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
}
