import { stringify } from 'csv-stringify/sync';

const FORMULA_START = /^(\s*[=+\-@＝＋－＠]|[\t\r])/;
/** A spreadsheet may split on any separator, whichever was meant. */
const UNSAFE_IF_SPLIT = /[;\t\r\n]|,\s*[=+\-@＝＋－＠]/;
const PLAIN_NUMBER = /^[+-]?\d+([.,]\d+)?(e[+-]?\d+)?$/i;

/** One row with its line break. Text that a spreadsheet would run as a formula stays text. */
export function csvLine(cells: readonly unknown[], delimiter = ','): string {
  return stringify([cells.map(asText)], { delimiter, quoted_match: UNSAFE_IF_SPLIT });
}

function asText(cell: unknown): string {
  if (cell === null || cell === undefined) return '';
  const text = typeof cell === 'string' ? cell : JSON.stringify(cell);
  return FORMULA_START.test(text) && !PLAIN_NUMBER.test(text) ? `'${text}` : text;
}
