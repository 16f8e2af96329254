import { NO_SEPARATOR } from '../files/csv-dialect';
import { csvLine } from '../files/csv-line';
import { InputError } from '../files/input-error';
import { isJson } from '../files/open-table';
import type { Row, Table } from '../files/table';
import type { Cell } from './added-columns';

export interface Format {
  readonly header: string;
  line(row: Row, added: readonly Cell[]): string;
}

interface SpreadsheetOptions {
  readonly byteOrderMark: boolean;
  /** For the added numbers. Semicolons do not imply it: Swiss spreadsheets have them, and a decimal point. */
  readonly decimalComma: boolean | undefined;
}

/** How to write the file at `path`, by its ending. */
export function formatFor(
  path: string,
  { columns, headings, separator }: Table,
  addedNames: readonly string[],
  { byteOrderMark, decimalComma }: SpreadsheetOptions,
): Format {
  if (!/\.(csv|tsv|jsonl|ndjson)$/i.test(path)) throw new InputError('--out must end in .csv, .tsv or .jsonl.');
  if (isJson(path)) {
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
  const csvSeparator = separator === undefined || separator === NO_SEPARATOR || separator === '\t' ? ',' : separator;
  const line = (cells: readonly unknown[]): string => csvLine(cells, /\.tsv$/i.test(path) ? '\t' : csvSeparator);
  const localised = (cell: Cell): Cell =>
    decimalComma && typeof cell === 'number' ? String(cell).replace('.', ',') : cell;
  return {
    header: (byteOrderMark ? '\uFEFF' : '') + line([...headings, ...addedNames]),
    line: ({ cells }, added) => line([...columns.map((name) => cells.get(name)), ...added.map(localised)]),
  };
}
