import { InputError } from './input-error';

/** Room for a pasted log or an attachment in a column that is only passed through. */
export const MAX_ROW_LENGTH = 8_000_000;

export interface Row {
  /** As a spreadsheet or an editor would number it. */
  readonly number: number;
  /** By column name. */
  readonly cells: ReadonlyMap<string, unknown>;
  /** The row as it was written, on one line, if that was JSON. */
  readonly json?: string;
}

export interface Table {
  /** No two are the same. */
  readonly columns: readonly string[];
  /** Each column's name as the file has it, which may be blank or repeated. */
  readonly headings: readonly string[];
  /** The needed names that lead into nested JSON. */
  readonly paths?: readonly string[];
  /** Absent for JSON. */
  readonly separator?: string;
  /** Absent when no row is a header. */
  readonly headerRow?: number | undefined;
  /** Reads the rows from the start, leaving out blank ones. */
  rows(): AsyncIterable<Row>;
}

/** What a user can say about a file of separated values, where the file itself is ambiguous. */
export interface Layout {
  readonly header: boolean;
  readonly quotes: boolean;
  readonly separator?: string | undefined;
  readonly padRows?: boolean | undefined;
}

export interface TableOptions {
  /** The columns that must be there. They also tell the header from a title above it. */
  readonly needs: readonly string[];
  readonly encoding?: string | undefined;
  /** Absent in a program that has no flags for it. */
  readonly layout?: Layout;
}

/** A sentence to end a message with, if the program has the flag that it names. */
export function flagAdvice({ layout }: TableOptions, sentence: string): string {
  return layout ? ` ${sentence}` : '';
}

/** What is left of a name or a label when letter case and spacing are set aside. */
export function fold(text: string): string {
  return text.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();
}

export function isBlank(cell: string): boolean {
  return cell.trim() === '';
}

/** The column or path that `name` means, as the file spells it. */
export function findColumn({ columns, headings, paths }: Table, name: string): string {
  if (columns.includes(name) || paths?.includes(name)) return name;
  const [match, another] = columns.filter((column, index) =>
    [column, headings[index] as string].some((spelling) => fold(spelling) === fold(name)),
  );
  if (match === undefined) throw new InputError(`There is no column "${name}". ${describeColumns(columns)}`);
  if (another !== undefined)
    throw new InputError(`There are two columns named "${name}". Choose "${match}" or "${another}".`);
  return match;
}

export function describeColumns(columns: readonly string[]): string {
  return `The columns seem to be: ${columns.join(', ').slice(0, 200)}.`;
}
