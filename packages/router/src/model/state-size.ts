import type { Json } from '@decisions/protocol';

/** The length of text, or of structure as JSON before escaping. A walk is far cheaper than writing the JSON. */
export function stateSize(state: Json): number {
  return typeof state === 'string' ? state.length : jsonSize(state);
}

export function jsonSize(value: Json): number {
  if (typeof value === 'string') return value.length + 2;
  if (typeof value !== 'object' || value === null) return String(value).length;
  let size = 1;
  if (Array.isArray(value)) for (const item of value) size += jsonSize(item) + 1;
  else for (const key of Object.keys(value)) size += key.length + 4 + jsonSize(Reflect.get(value, key));
  return Math.max(size, 2);
}
