import { html } from 'hono/html';
import { type Content, type Markup, table } from '../../view/markup';

const SHOWN_AT_FIRST = 10;

/** The first few rows, and all the rest one click away. */
export function longTable(headings: readonly string[], rows: readonly (readonly Content[])[]): Markup {
  const rest = rows.slice(SHOWN_AT_FIRST);
  return html`<div class="long">${table(headings, rows.slice(0, SHOWN_AT_FIRST))}
${rest.length > 0 && html`<details><summary>Show the other ${rest.length}</summary>${table(headings, rest)}</details>`}</div>`;
}
