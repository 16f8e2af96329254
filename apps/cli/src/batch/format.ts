import { csvLine } from '../csv-line';
import { InputError } from '../files/input-error';
import { isJsonLines } from '../files/open-table';
import type { Row } from '../files/table';
import type { Cell } from './added-columns';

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
  const line = (cells: readonly unknown[]): string => csvLine(cells, /\.tsv$/i.test(path) ? '\t' : ',');
  return {
    header: line([...columns, ...addedNames]),
    line: ({ cells }, added) => line([...columns.map((name) => cells.get(name)), ...added]),
  };
}
