import { InputError } from './input-error';

export interface Row {
  /** As a spreadsheet or an editor would number it. */
  readonly number: number;
  /** By column name, as the file spells it. */
  readonly cells: ReadonlyMap<string, unknown>;
  /** The row as it was written, if that was JSON. */
  readonly json?: string;
}

export interface Table {
  readonly columns: readonly string[];
  /** Reads the file afresh, leaving out blank rows. */
  rows(): AsyncIterable<Row>;
}

export interface TableOptions {
  /** The columns that must be there. They also tell the header from a title above it. */
  readonly needs: readonly string[];
  readonly encoding?: string | undefined;
}

/** What is left of a name or a label when letter case and spacing are set aside. */
export function fold(text: string): string {
  return text.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();
}

/** The column that `name` means, as the file spells it. */
export function findColumn({ columns }: Table, name: string): string {
  if (columns.includes(name)) return name;
  const [match, another] = columns.filter((column) => fold(column) === fold(name));
  if (match === undefined) throw new InputError(`There is no column "${name}". ${describeColumns(columns)}`);
  if (another !== undefined) throw new InputError(`"${name}" could be the column "${match}" or "${another}".`);
  return match;
}

export function describeColumns(columns: readonly string[]): string {
  return `The columns seem to be: ${columns.join(', ').slice(0, 200)}.`;
}
