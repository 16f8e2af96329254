import { html } from 'hono/html';
import type { Html } from './html';

const RIGHT_TO_LEFT: RegExp = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;

/** Each line has its own direction. Long text scrolls. */
export function ticketText(text: string): Html {
  const lines = text.split(/(?<=\n)/).map((line) => html`<div dir="${direction(line)}">${line}</div>`);
  return html`<div class="text">${lines}</div>`;
}

/** That of most of its words. `auto` goes by the first letter alone, which is often of a product's Latin name. */
function direction(line: string): 'rtl' | 'ltr' | 'auto' {
  const words = line.split(/\s+/).filter((word) => /\p{L}/u.test(word));
  const lead = 2 * words.filter((word) => RIGHT_TO_LEFT.test(word)).length - words.length;
  if (lead === 0) return 'auto';
  return lead > 0 ? 'rtl' : 'ltr';
}
