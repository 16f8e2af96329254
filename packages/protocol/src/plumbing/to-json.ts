import type { Json } from '../contract/content';

export const MAX_DEPTH = 60;
// Shared references can make a small object expand without end, and no provider reads this much.
const MAX_VALUES = 500_000;
const MAX_CHARACTERS = 32_000_000;

/** Says what JSON cannot carry. The path grows as the walk unwinds, so a walk that succeeds pays nothing for it. */
export class NotJson extends Error {
  readonly path: (string | number)[] = [];
}

interface Walk {
  readonly ancestors: object[];
  valuesLeft: number;
  charactersLeft: number;
}

/**
 * A frozen copy of what `JSON.stringify` would keep, with lone surrogates made well-formed. Where that would quietly lose or
 * change data (a `Map` becomes `{}`, `NaN` becomes `null`), it throws `NotJson`.
 */
export function toJson(value: unknown): Json | undefined {
  return copy(value, { ancestors: [], valuesLeft: MAX_VALUES, charactersLeft: MAX_CHARACTERS });
}

function copy(input: unknown, walk: Walk): Json | undefined {
  if (--walk.valuesLeft < 0) throw new NotJson(`takes the whole past ${MAX_VALUES} values`);
  // Before `toJSON`, with which a Buffer would make an array of all its bytes.
  if (ArrayBuffer.isView(input)) throw new NotJson('is binary data. Give it as text, or a picture as base64 in images');
  const value = hasToJson(input) ? input.toJSON() : input;
  switch (typeof value) {
    case 'string':
      return copyText(value, walk);
    case 'boolean':
      return value;
    case 'number':
      if (!Number.isFinite(value)) throw new NotJson(`is ${value}, which JSON cannot carry`);
      return value;
    case 'bigint':
      throw new NotJson('is a BigInt, which JSON cannot carry');
    case 'object':
      if (value === null && input instanceof Date) throw new NotJson('is an invalid Date');
      return value === null ? null : copyContainer(value, walk);
    default:
      return undefined;
  }
}

function copyText(text: string, walk: Walk): string {
  walk.charactersLeft -= text.length;
  if (walk.charactersLeft < 0) throw new NotJson(`takes the whole past ${MAX_CHARACTERS} characters`);
  return text.toWellFormed();
}

function hasToJson(value: unknown): value is { toJSON(): unknown } {
  return typeof value === 'object' && value !== null && 'toJSON' in value && typeof value.toJSON === 'function';
}

function copyContainer(value: object, walk: Walk): Json {
  if (walk.ancestors.includes(value)) throw new NotJson('is a circular reference');
  if (walk.ancestors.length >= MAX_DEPTH) throw new NotJson(`is nested more than ${MAX_DEPTH} levels deep`);
  walk.ancestors.push(value);
  const result = Array.isArray(value) ? copyArray(value, walk) : copyObject(value, walk);
  walk.ancestors.pop();
  return Object.freeze(result) as Json;
}

function copyArray(items: readonly unknown[], walk: Walk): Json {
  const result: Json[] = [];
  for (let index = 0; index < items.length; index++) result.push(copyMember(items[index], index, walk) ?? null);
  return result;
}

function copyObject(source: object, walk: Walk): Json {
  const keys = Object.keys(source);
  // Maps, sets, promises, errors and the like hold their data where JSON does not look.
  const tag = Object.prototype.toString.call(source);
  if (tag !== '[object Object]' && (keys.length === 0 || Symbol.iterator in source)) {
    throw new NotJson(`is of type ${tag.slice(8, -1)}, which JSON cannot carry`);
  }
  const result: Record<string, Json> = {};
  for (const key of keys) {
    const member = copyMember((source as Record<string, unknown>)[key], key, walk);
    if (member !== undefined) setOwn(result, copyText(key, walk), member);
  }
  return result;
}

function copyMember(member: unknown, step: string | number, walk: Walk): Json | undefined {
  try {
    return copy(member, walk);
  } catch (error) {
    if (error instanceof NotJson) error.path.unshift(step);
    throw error;
  }
}

/** Assigns a member of any name: plain assignment to `__proto__` would change the prototype. */
export function setOwn<Value>(target: Record<string, Value>, key: string, value: Value): void {
  if (key !== '__proto__') target[key] = value;
  else Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Converts each member of a record, keeping its name and place. */
export function mapMembers<From, To>(
  members: Readonly<Record<string, From>>,
  convert: (member: From, name: string) => To,
): Record<string, To> {
  const result: Record<string, To> = {};
  for (const name of Object.keys(members)) setOwn(result, name, convert(members[name] as From, name));
  return result;
}
