// The parts that the console and the report share. `html` escapes every value that is not itself markup.

import type { Label } from '@decisions/sdk';
import { html, raw } from 'hono/html';
import { labelText } from '../describe/label-text';
import { directedLines } from './directed-lines';
import { STYLE } from './style';

const MAX_NARROW_COLUMNS = 3;

export type Markup = ReturnType<typeof html>;
export type Content = Markup | string | number | false | null | undefined | readonly Content[];

export function page(title: string, head: Content, body: Content): Markup {
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title><style>${raw(STYLE)}</style>${head}</head>
<body>${body}</body></html>`;
}

/** A user's name or label within our own sentence, isolated so that right-to-left text cannot reorder the rest. */
export function named(name: Label): Markup {
  return html`<bdi>${labelText(name)}</bdi>`;
}

export function withCommas(items: readonly Content[]): Content {
  return items.map((item, at) => html`${at > 0 && ', '}${item}`);
}

export function notice(content: Content, kind?: 'alarm'): Markup {
  return html`<div class="notice ${kind}">${content}</div>`;
}

/** Headline figures, each with a line that says what it means. */
export function figures(all: readonly (readonly [name: string, value: Content, note?: Content])[]): Markup {
  const cards = all.map(
    ([name, value, note]) =>
      html`<div><dt>${name}</dt><dd class="value">${value}</dd><dd><small>${note}</small></dd></div>`,
  );
  return html`<dl class="figures">${cards}</dl>`;
}

/** On a narrow screen each row of a wide table becomes a list, so that no column is off the edge. */
export function table(headings: readonly string[], rows: readonly (readonly Content[])[]): Markup {
  const cell = (content: Content, at: number): Markup =>
    html`<td data-heading="${headings[at]}"><div>${content}</div></td>`;
  return html`<div class="scroll ${headings.length > MAX_NARROW_COLUMNS && 'stacks'}"><table>
<thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
<tbody>${rows.map((row) => html`<tr>${row.map(cell)}</tr>`)}</tbody></table></div>`;
}

/** Whole: text as text, and an object or an array as fields. */
export function stateView(state: unknown): Markup {
  const entries = typeof state === 'object' && state !== null ? Object.entries(state) : [];
  if (entries.length === 0)
    return html`<div class="state" dir="auto">${typeof state === 'string' ? directedLines(state) : JSON.stringify(state)}</div>`;
  const fields = entries.map(([key, value]) => html`<dt>${named(key)}</dt><dd>${stateView(value)}</dd>`);
  return html`<dl class="fields">${fields}</dl>`;
}
