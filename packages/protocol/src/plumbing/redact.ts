import type { Json } from '../contract/content';
import { findSubstrings } from './find-substrings';

const MAX_LENGTH = 400;
/** A run of this many characters that is also in a secret is an echo, not a coincidence. */
const ECHO_LENGTH = 12;
const MIN_SECRET_LENGTH = 3;
const WORD_CHARACTER = /[\p{Script=Latin}\p{N}]/u;
/** Credentials and encoded data, known by their form: a foreign error can hold a key that we were never given. */
const SECRET_FORM =
  /\bBearer\s+(?!\p{Ll}+\b(?!-))\S+|\bsk-[\w*.-]+|(?<=(?:[Kk]ey|[Tt]oken|[Ss]ecret|[Pp]assword)=)[^\s&]+|(?<=:\/\/)[^\s/]+(?=@)|(?=[\w+=-]*\d)[\w+=-]{24,}|[\w+/=]{48,}/gu;
/** Parts of a secret that stand out: anything quoted, and words with a digit or an `@`. */
const FRAGMENT = /(?<=["'`])[^"'`]{3,}(?=["'`])|(?=\S*[\d@])[\w@][\w@.+-]{2,}\w/g;
/** Any run of spaces and control characters but a single plain space, which prose is too full of to replace cheaply. */
const UNEVEN_SPACE = / [\p{Cc}\p{Bidi_Control}\s]+|(?:[^\S ]|[\p{Cc}\p{Bidi_Control}])[\p{Cc}\p{Bidi_Control}\s]*/gu;

/**
 * Makes somebody else's error text fit to show: one short line with no control characters, in which whatever echoes
 * one of `secrets` (keys, and the strings and numbers anywhere inside state) is replaced by `[redacted]`.
 */
export function redact(text: string, secrets: readonly (Json | undefined)[]): string {
  // Reading past the cut catches an echo that straddles it.
  const line = oneLine(unescaped(text.slice(0, MAX_LENGTH * 12)).slice(0, MAX_LENGTH * 2));
  const values = secretValues(secrets);
  const known = [...values, ...secrets.map((secret) => JSON.stringify(secret))].join('\n');
  const hidden = new Uint8Array(line.length);
  const hide = (start: number, length: number): void => void hidden.fill(1, start, start + length);

  for (const spans of [echoSpans(line), fragmentSpans(line)]) {
    const echoed = findSubstrings(
      known,
      spans.map((span) => span.text),
    );
    for (const span of spans) if (echoed.has(span.text)) hide(span.start, span.text.length);
  }
  for (const value of values) {
    for (let at = line.indexOf(value); at !== -1; at = line.indexOf(value, at + 1)) {
      if (!WORD_CHARACTER.test(line.charAt(at - 1) + line.charAt(at + value.length))) hide(at, value.length);
    }
  }
  for (const match of line.matchAll(SECRET_FORM)) hide(match.index, match[0].length);

  const shown = line.slice(0, MAX_LENGTH).replace(/./gs, (character, at: number) => (hidden[at] ? '\0' : character));
  return shown.replace(/\0+/g, '[redacted]').toWellFormed() + (line.length > MAX_LENGTH ? '…' : '');
}

interface Span {
  readonly start: number;
  readonly text: string;
}

/** Every run of `ECHO_LENGTH` characters that starts before the cut. */
function echoSpans(line: string): Span[] {
  const length = Math.min(MAX_LENGTH, line.length - ECHO_LENGTH + 1);
  return Array.from({ length }, (_, start) => ({ start, text: line.slice(start, start + ECHO_LENGTH) }));
}

function fragmentSpans(line: string): Span[] {
  const spans = Array.from(line.matchAll(FRAGMENT), (match) => ({ start: match.index, text: match[0] }));
  return spans.filter(({ start }) => start < MAX_LENGTH);
}

/** Servers often echo text in JSON's or a URL's escapes. */
function unescaped(text: string): string {
  const fromHex = (digits: string): number => Number.parseInt(digits, 16);
  return text
    .replace(/\\+u([\da-f]{4})/gi, (_, digits: string) => String.fromCharCode(fromHex(digits)))
    .replace(/(%[\da-f]{2})+/gi, (run) => new TextDecoder().decode(Uint8Array.from(run.slice(1).split('%'), fromHex)));
}

function oneLine(text: string): string {
  return text.replace(UNEVEN_SPACE, ' ').trim();
}

/** The strings and numbers anywhere inside `secrets`, each as it would appear in one line. */
function secretValues(secrets: readonly (Json | undefined)[]): string[] {
  const values: string[] = [];
  const visit = (value: Json | undefined): void => {
    if (typeof value === 'string') values.push(oneLine(value));
    else if (typeof value === 'number') values.push(String(value));
    else if (typeof value === 'object' && value !== null) for (const member of Object.values(value)) visit(member);
  };
  secrets.forEach(visit);
  return [...new Set(values)].filter((value) => value.length >= MIN_SECRET_LENGTH);
}
