import { pipeline } from 'node:stream';
import { CsvError, parse } from 'csv-parse';
import { parse as parseText } from 'csv-parse/sync';
import { say } from '../output';
import { findHeader, type Header, LINE_ENDS } from './find-header';
import { InputError } from './input-error';
import { readText } from './read-text';
import type { Row, Table, TableOptions } from './table';

const MAX_ROW_BYTES = 1_000_000;

/** Opens a file of separated values, as spreadsheets really save them. */
export async function openCsv(path: string, { needs, encoding }: TableOptions): Promise<Table> {
  let start = '';
  for await (start of readText(path, encoding)) break;
  const header = findHeader(path, start, needs);
  const columns = columnNames(path, header);
  let hasWarned = false;
  const warn = (row: number): void => {
    if (!hasWarned) say(`${path}, row ${row}: a quoted cell holds lines that look like rows. Check for a stray quote.`);
    hasWarned = true;
  };
  return { columns, rows: () => readRows(path, encoding, header, columns, warn) };
}

function columnNames(path: string, { cells }: Header): string[] {
  const named = cells.map((cell) => cell.trim());
  const columns = named.slice(0, named.findLastIndex(Boolean) + 1).map((name, index) => name || `column ${index + 1}`);
  const repeated = columns.find((name, index) => columns.indexOf(name) < index);
  if (repeated !== undefined) throw new InputError(`${path} has two columns named "${repeated}".`);
  return columns;
}

async function* readRows(
  path: string,
  encoding: string | undefined,
  { delimiter, rowNumber }: Header,
  columns: readonly string[],
  onSwallowedRows: (row: number) => void,
): AsyncGenerator<Row> {
  const format = { delimiter, record_delimiter: LINE_ENDS, relax_column_count: true };
  const parser = parse({ ...format, relax_quotes: true, raw: true, max_record_size: MAX_ROW_BYTES });
  const records: AsyncIterable<{ record: string[]; raw: string }> = pipeline(
    readText(path, encoding),
    parser,
    () => {},
  );
  let number = 0;
  const problem = (text: string, row = number): InputError => new InputError(`${path}, row ${row}: ${text}.`);
  try {
    for await (const { record, raw } of records) {
      if (++number <= rowNumber || record.every(isBlank)) continue;
      // A stray quote is harmless within a line. Across lines it would swallow the rows that follow.
      if (record.some((cell) => /[\r\n]/.test(cell))) {
        if (!parsesStrictly(raw, format)) throw problem(OPEN_QUOTE);
        if (looksLikeRows(raw, delimiter, columns.length)) onSwallowedRows(number);
      }
      if (record.length < columns.length || !record.slice(columns.length).every(isBlank)) {
        const advice = record.length > columns.length ? '. Put quotes around text that holds the separator' : '';
        throw problem(`it has ${record.length} cells, but the header has ${columns.length}${advice}`);
      }
      yield { number, cells: new Map(columns.map((name, index) => [name, record[index]])) };
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const tooLong = `it is over ${MAX_ROW_BYTES.toLocaleString('en-US')} bytes long, or ${OPEN_QUOTE}`;
    throw problem(error.code === 'CSV_MAX_RECORD_SIZE' ? tooLong : OPEN_QUOTE, parser.info.records + 1);
  }
}

const OPEN_QUOTE = 'a quote is opened and not closed';

function parsesStrictly(raw: string, format: object): boolean {
  try {
    return parseText(raw, { ...format, skip_empty_lines: true }).length === 1;
  } catch {
    return false;
  }
}

/** Two stray quotes make a legal cell of the rows between them. Prose has commas too, but not after a number on every line. */
function looksLikeRows(raw: string, delimiter: string, width: number): boolean {
  const lines = raw
    .trim()
    .split(/[\r\n]+/)
    .map((line) => line.split(delimiter));
  return (
    width > 1 && lines.every((cells) => cells.length === width && (delimiter === '\t' || /\d$/.test(cells[0] ?? '')))
  );
}

function isBlank(cell: string): boolean {
  return cell.trim() === '';
}
