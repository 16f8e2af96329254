// The links and form fields that the screens share.
import { html } from 'hono/html';
import type { Content, Markup } from '../view/markup';

export { count } from '../describe/count';
export { utcTime } from '../describe/time';

export type Query = Readonly<Record<string, string | number | null | undefined>>;

export const STORE_HINT: Markup = html`If you expected some, check the console’s <code>--store</code>, <code>--org</code> and <code>--agent</code>.`;

/** Relative, so that it keeps the token. Empty fields are left out. */
export function href(path: string, query: Query = {}): string {
  const fields = Object.entries(query).flatMap(([name, value]): [string, string][] =>
    value ? [[name, String(value)]] : [],
  );
  return fields.length > 0 ? `${path}?${new URLSearchParams(fields)}` : path;
}

export function link(content: Content, path: string, query?: Query): Markup {
  return html`<a href="${href(path, query)}">${content}</a>`;
}

export function callLink(decisionId: string, content: Content = html`<code>${decisionId.slice(-8)}</code>`): Markup {
  return link(content, 'call', { id: decisionId });
}

/** A chosen value that is none of the choices, as an address can give, is added to them. */
export function select(
  title: string,
  name: string,
  choices: readonly (readonly [value: string, text: string])[],
  chosen = '',
): Markup {
  const isListed = !chosen || choices.some(([value]) => value === chosen);
  const all = isListed ? choices : [...choices, [chosen, chosen]];
  const options = all.map(
    ([value, text]) => html`<option value="${value}" ${value === chosen && 'selected'}>${text}</option>`,
  );
  return html`<label>${title} <select name="${name}">${options}</select></label>`;
}

export function hiddenFields(fields: Query): Content {
  return Object.entries(fields).map(([name, value]) => html`<input type="hidden" name="${name}" value="${value}">`);
}
