import { html } from 'hono/html';
import type { Markup } from '../../view/markup';

const SHOWN_AT_FIRST = 10;

/** The first few items, and all the rest one click away. */
export function longTable<Item>(items: readonly Item[], toTable: (some: readonly Item[]) => Markup): Markup {
  const rest = items.slice(SHOWN_AT_FIRST);
  return html`<div class="long">${toTable(items.slice(0, SHOWN_AT_FIRST))}
${rest.length > 0 && html`<details><summary>Show the other ${rest.length}</summary>${toTable(rest)}</details>`}</div>`;
}
