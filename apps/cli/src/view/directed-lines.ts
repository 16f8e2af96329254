import { html } from 'hono/html';

const RIGHT_TO_LEFT: RegExp = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;

/** Each line runs as most of its words do. A browser goes by the first letter, which is often of a Latin name. */
export function directedLines(text: string): string | ReturnType<typeof html>[] {
  if (!RIGHT_TO_LEFT.test(text)) return text;
  return text.split(/(?<=\n)/).map((line) => {
    const words = line.split(/\s+/).filter((word) => /\p{L}/u.test(word));
    const lead = 2 * words.filter((word) => RIGHT_TO_LEFT.test(word)).length - words.length;
    return html`<div dir="${lead === 0 ? 'auto' : lead > 0 ? 'rtl' : 'ltr'}">${line}</div>`;
  });
}
