import { stringify } from 'csv-stringify/sync';
import { InputError } from '../files/input-error';
import { isJsonLines } from '../files/open-table';
import type { Row } from '../files/table';
import type { Cell } from './added-columns';

const FORMULA_START = /^(\s*[=+\-@＝＋－＠]|[\t\r])/;
const PLAIN_NUMBER = /^[+-]?\d+([.,]\d+)?(e[+-]?\d+)?$/i;

export interface Format {
  readonly header: string;
  line(row: Row, added: readonly Cell[]): string;
}

/** How to write the file at `path`, by its ending. */
export function formatFor(path: string, columns: readonly string[], addedNames: readonly string[]): Format {
  if (!/\.(csv|tsv|jsonl|ndjson)$/i.test(path)) throw new InputError('--out must end in .csv, .tsv or .jsonl.');
  if (isJsonLines(path)) {
    return {
      header: '',
      line({ json, cells }, added) {
        // The input's own text is kept, so that none of its numbers is rounded.
        const input = (json ?? JSON.stringify(Object.fromEntries(cells))).slice(1, -1).trim();
        const more = JSON.stringify(Object.fromEntries(addedNames.map((name, index) => [name, added[index]])));
        return `{${input}${input && ','}${more.slice(1)}\n`;
      },
    };
  }
  // A spreadsheet may split on any of these, whichever separator was meant.
  const options = { delimiter: /\.tsv$/i.test(path) ? '\t' : ',', quoted_match: /[;\t\r\n]/ };
  const line = (cells: readonly unknown[]): string => stringify([cells.map(asText)], options);
  return {
    header: line([...columns, ...addedNames]),
    line: ({ cells }, added) => line([...columns.map((name) => cells.get(name)), ...added]),
  };
}

function asText(cell: unknown): string {
  if (cell === null || cell === undefined) return '';
  const text = typeof cell === 'string' ? cell : JSON.stringify(cell);
  return FORMULA_START.test(text) && !PLAIN_NUMBER.test(text) ? `'${text}` : text;
}
