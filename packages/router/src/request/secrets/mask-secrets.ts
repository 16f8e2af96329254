import type { Content, Json } from '@decisions/protocol';
import { COOKIE, type Hint, hintOf, inherited, PASSWORD, weakened } from './secret-names';
import { maskPrivateKeys, maskTokens, placeholder } from './secret-shapes';
import { maskFlagValues, maskNamedValues, maskUrlPasswords, maskWholeValue } from './secret-values';

type JsonObject = { readonly [key: string]: Json };

/**
 * Replaces each token-shaped secret by a placeholder that names its kind, such as `[masked GitHub token]`.
 * What changes is copied and frozen. A state with nothing to mask is returned itself.
 */
export function maskSecrets(state: Content): Content {
  return mask(state) as Content;
}

/** `hint` comes from the value's name. `program` is the command beside it, whose arguments a list may be. */
function mask(value: Json, hint?: Hint, program?: string): Json {
  if (typeof value === 'string') return maskText(value, hint);
  if (typeof value === 'number' && hint === PASSWORD && value >= 1000) return placeholder(hint.kind);
  if (typeof value !== 'object' || value === null) return value;
  return Array.isArray(value) ? maskArray(value, hint, program) : maskObject(value as JsonObject, hint);
}

function maskText(text: string, hint?: Hint): string {
  let masked = maskUrlPasswords(maskTokens(maskPrivateKeys(text)));
  if (hint === COOKIE) masked = maskInContext('Cookie: ', masked, '', maskFlagValues);
  return maskFlagValues(maskNamedValues(hint ? maskWholeValue(masked, hint) : masked));
}

function maskArray(items: readonly Json[], hint: Hint | undefined, program = ''): Json {
  const command = commandOf([program, ...items.slice(0, 3)]);
  let keyHeader = '';
  let previous = '';
  const masked = items.map((item) => {
    const name = previous;
    previous = '';
    if (typeof item !== 'string') return mask(item, hint);
    let text = keyHeader ? maskInContext(keyHeader, item, '', maskPrivateKeys) : item;
    text = maskText(text, hint ?? hintOfPrevious(name, text));
    if (/^-/.test(name) || /^-/.test(text)) {
      const flag = /^-[\w-]{1,20}$/.test(name) ? `${name} ` : '';
      text = maskInContext(`${command} ${flag}'`, text, "'", maskFlagValues);
    }
    // A private key may come as a list of its lines.
    if (text.startsWith('-----')) keyHeader = /^-----BEGIN [A-Z ]{1,40}-----/.exec(text)?.[0] ?? '';
    previous = text;
    return text;
  });
  return masked.every((item, index) => item === items[index]) ? items : Object.freeze(masked);
}

/** The words before the first flag, such as `sudo docker login`. */
function commandOf(words: readonly Json[]): string {
  const end = words.findIndex((word) => typeof word !== 'string' || !/^(?!-)[\w/.-]{0,40}$/.test(word));
  return words.slice(0, end < 0 ? undefined : end).join(' ');
}

/** In argument lists and `[name, value]` pairs, an item is named by the one before it. */
function hintOfPrevious(previous: string, item: string): Hint | undefined {
  if (!/^[\w-]+$/.test(previous) || /^--?[a-z]/.test(item) || /^(?:passwd|secrets?)$/.test(previous)) return undefined;
  return previous.includes('-') ? hintOf(previous) : weakened(hintOf(previous));
}

/** Masks an item as it would be masked between `before` and `after`. */
function maskInContext(before: string, item: string, after: string, masker: (text: string) => string): string {
  const masked = masker(before + item + after);
  return masked.startsWith(before) && masked.endsWith(after)
    ? masked.slice(before.length, masked.length - after.length)
    : item;
}

function maskObject(object: JsonObject, outer: Hint | undefined): Json {
  const label = object.name ?? object.Name ?? object.key ?? object.Key;
  const program = object.command ?? object.cmd ?? object.program ?? object.tool;
  const taken = new Set(Object.keys(object));
  let copies = 1;
  let hasChanged = false;
  const entries = Object.entries(object).map(([key, value]): [string, Json] => {
    const maskedKey = maskText(key);
    let freeKey = maskedKey;
    while (maskedKey !== key && taken.has(freeKey)) freeKey = `${maskedKey} (${++copies})`;
    taken.add(freeKey);
    const name = /^value$/i.test(key) && typeof label === 'string' ? label : freeKey;
    const masked = mask(
      value,
      hintOf(name) ?? inherited(outer, key),
      typeof program === 'string' ? program : undefined,
    );
    hasChanged ||= freeKey !== key || masked !== value;
    return [freeKey, masked];
  });
  return hasChanged ? Object.freeze(Object.fromEntries(entries)) : object;
}
