import { parse } from 'csv-parse/sync';
import { InputError } from './input-error';
import { describeColumns, fold } from './table';

const DELIMITERS: readonly string[] = [',', ';', '\t', '|'];
const MAX_HEADER_ROW = 30;

export const LINE_ENDS: string[] = ['\r\n', '\n', '\r'];

export interface Header {
  readonly delimiter: string;
  readonly rowNumber: number;
  readonly cells: readonly string[];
}

/** The header is the first row that holds every needed column, and the separator is the one that splits it most. */
export function findHeader(path: string, start: string, needs: readonly string[]): Header {
  const rows = DELIMITERS.flatMap((delimiter) => splitRows(start, delimiter)).sort(
    (a, b) => a.rowNumber - b.rowNumber || b.cells.length - a.cells.length,
  );
  if (!rows.some((row) => width(row) > 0)) throw new InputError(`${path} is empty.`);
  const lacks = ({ cells }: Header): string[] => needs.filter((name) => !cells.map(fold).includes(fold(name)));
  const [header, ...others] = rows.filter((row) => width(row) > 0 && lacks(row).length === 0);
  if (!header) throw missingColumn(path, rows, lacks);

  // With no names to go by, a title shows itself by being one cell, or by the spaces after its commas.
  const rival =
    width(header) === 1
      ? others.find((row) => width(row) > 1)
      : needs.length === 0 && isProse(header) && others.find((row) => width(row) > 1 && !isProse(row));
  if (rival) {
    const advice = needs.length === 0 ? ' Name its columns with --state.' : '';
    throw new InputError(`${path}: the header could be row ${header.rowNumber} or row ${rival.rowNumber}.${advice}`);
  }
  // A file of one column has no separator, so a comma in it is text.
  return header.cells.length === 1 ? { ...header, delimiter: '\0' } : header;
}

function splitRows(start: string, delimiter: string): Header[] {
  const records: string[][] = parse(start, {
    delimiter,
    record_delimiter: LINE_ENDS,
    to: MAX_HEADER_ROW,
    relax_column_count: true,
    relax_quotes: true,
    skip_records_with_error: true,
  });
  return records.map((cells, index) => ({ delimiter, rowNumber: index + 1, cells }));
}

function width({ cells }: Header): number {
  return cells.filter((cell) => cell.trim() !== '').length;
}

function isProse({ cells }: Header): boolean {
  return cells.slice(1).some((cell) => /^ \S/.test(cell));
}

function missingColumn(path: string, rows: readonly Header[], lacks: (row: Header) => string[]): InputError {
  const splitsMost = (row: Header): number => Math.min(width(row), 2);
  const [likeliest] = rows.toSorted((a, b) => lacks(a).length - lacks(b).length || splitsMost(b) - splitsMost(a)) as [
    Header,
  ];
  if (likeliest.cells.join().includes('\0')) {
    return new InputError(`${path} is not plain text. If it is UTF-16, say so with --encoding utf-16le.`);
  }
  return new InputError(`${path} has no column "${lacks(likeliest)[0]}". ${describeColumns(likeliest.cells)}`);
}
