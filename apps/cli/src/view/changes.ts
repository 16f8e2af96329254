import { html } from 'hono/html';
import { type Content, named, stateView, table } from './markup';

/** A side is absent where that definition does not set it. */
type Change = readonly [path: readonly string[], before: unknown, after: unknown];

/** Each field that differs between two definitions, with the changed words marked. Nothing if they are the same. */
export function changesTable(before: object, after: object, names: readonly string[]): Content {
  const rows = changesBetween(before, after, []).map(([path, old, now]) => [
    named(path.join(' › ')),
    ...marked(old, now),
  ]);
  return rows.length > 0 && html`<div class="side-by-side">${table(['Changed field', ...names], rows)}</div>`;
}

function changesBetween(before: unknown, after: unknown, path: readonly string[]): Change[] {
  if (JSON.stringify(before) === JSON.stringify(after)) return [];
  const [old, next] = [fieldsOf(before), fieldsOf(after)];
  if (!old || !next) return [[path, before, after]];
  const changes = [...new Set([...old.keys(), ...next.keys()])].flatMap((key) =>
    changesBetween(old.get(key), next.get(key), [...path, key]),
  );
  // A model reads questions and options in order. The order of a question's own fields means nothing.
  const [was, is] = [[...old.keys()].filter((key) => next.has(key)), [...next.keys()].filter((key) => old.has(key))];
  const isReordered = path[0] === 'questions' && path.length !== 2 && was.some((key, index) => key !== is[index]);
  return isReordered ? [...changes, [[...path, '(order)'], was.join(', '), is.join(', ')]] : changes;
}

/** A list's items are numbered from 1. */
function fieldsOf(value: unknown): Map<string, unknown> | undefined {
  if (Array.isArray(value)) return new Map(value.map((item, at) => [String(at + 1), item]));
  return typeof value === 'object' && value !== null ? new Map(Object.entries(value)) : undefined;
}

/** Both sides whole, with text marked from the first word that differs to the last. */
function marked(before: unknown, after: unknown): Content[] {
  const [old, now] = [wordsOf(before), wordsOf(after)];
  const shorter = Math.min(old.length, now.length);
  let start = 0;
  while (start < shorter && old[start] === now[start]) start++;
  let end = 0;
  while (start + end < shorter && old.at(-1 - end) === now.at(-1 - end)) end++;
  const view = (value: unknown, words: readonly string[], mark: (text: string) => Content): Content => {
    if (value === undefined) return html`<span class="muted">Absent</span>`;
    if (typeof value !== 'string') return stateView(value ?? '(no description)');
    const stop = words.length - end;
    const text = (from: number, to?: number): string => words.slice(from, to).join('');
    return html`<div class="state" dir="auto">${text(0, start)}${start < stop && mark(text(start, stop))}${text(stop)}</div>`;
  };
  return [view(before, old, (text) => html`<del>${text}</del>`), view(after, now, (text) => html`<ins>${text}</ins>`)];
}

function wordsOf(text: unknown): string[] {
  if (typeof text !== 'string') return [];
  return Array.from(new Intl.Segmenter('en', { granularity: 'word' }).segment(text), ({ segment }) => segment);
}
