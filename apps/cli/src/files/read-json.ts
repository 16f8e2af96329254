import { cellAt } from './cell-at';
import { InputError } from './input-error';
import { splitJsonArray } from './json-array';
import { readText, readWhole } from './read-text';
import { fold, isBlank, MAX_ROW_LENGTH, type Row, type Table, type TableOptions } from './table';

const MAX_COLUMNS = 10_000;
/** An array is held in memory, unlike JSON Lines. */
const MAX_ARRAY_CHARACTERS = 100_000_000;

/** Opens JSON Lines, or an array of objects. Its columns are all the names that any row uses. */
export async function openJson(path: string, { needs, encoding }: TableOptions): Promise<Table> {
  const items = (await holdsArray(path, encoding))
    ? splitJsonArray(path, await readWhole(path, MAX_ARRAY_CHARACTERS, encoding))
    : undefined;
  const rows = (): AsyncGenerator<Row> => parseRows(path, items ?? readLines(path, encoding));
  const columns = new Set<string>();
  const paths = new Set<string>();
  const needed = needs.map(fold);
  let count = 0;
  let wrapper: string | undefined;
  for await (const { number, cells } of rows()) {
    wrapper =
      count++ === 0
        ? [...cells].find(([, value]) => Array.isArray(value) && Object(value[0]) === value[0])?.[0]
        : undefined;
    for (const name of cells.keys()) {
      if (columns.has(name) || !needed.includes(fold(name))) continue;
      const earlier = [...columns].find((column) => fold(column) === fold(name) && !cells.has(column));
      if (earlier)
        throw new InputError(`${path}, row ${number}: it has "${name}" where earlier rows have "${earlier}".`);
    }
    for (const name of cells.keys()) columns.add(name);
    for (const name of needs) if (!cells.has(name) && cellAt({ cells }, name) !== undefined) paths.add(name);
    if (columns.size > MAX_COLUMNS) throw new InputError(`${path} has more than ${MAX_COLUMNS} different fields.`);
  }
  if (columns.size === 0) throw new InputError(`${path} is empty.`);
  if (wrapper !== undefined && needs.length === 0 && /\.json$/i.test(path)) {
    throw new InputError(
      `${path} is one object, with a list in "${wrapper}". Save that list as the file, or name the state with --state.`,
    );
  }
  return { columns: [...columns], headings: [...columns], paths: [...paths], rows };
}

async function holdsArray(path: string, encoding: string | undefined): Promise<boolean> {
  for await (const piece of readText(path, encoding)) if (!isBlank(piece)) return piece.trimStart().startsWith('[');
  return false;
}

async function* parseRows(path: string, lines: Iterable<string> | AsyncIterable<string>): AsyncGenerator<Row> {
  let number = 0;
  for await (const line of lines) {
    number++;
    const json = line.trim();
    if (json === '') continue;
    const fields = parseObject(json);
    if (!fields) {
      throw new InputError(
        `${path}, row ${number}: it is not a JSON object. The file must have one on each line, or be an array of them.`,
      );
    }
    yield { number, cells: new Map(Object.entries(fields)), json };
  }
}

async function* readLines(path: string, encoding: string | undefined): AsyncGenerator<string> {
  let rest = '';
  for await (const piece of readText(path, encoding)) {
    // Searching a long line afresh for every piece of it would take quadratic time.
    const lines = /[\r\n]/.test(piece) ? (rest + piece).split(/\r\n|\n|\r(?!$)/) : [rest + piece];
    rest = lines.pop() as string;
    if (rest.length > MAX_ROW_LENGTH)
      throw new InputError(`${path} has a line of over ${MAX_ROW_LENGTH.toLocaleString('en-US')} characters.`);
    yield* lines;
  }
  yield* rest.split('\r');
}

function parseObject(json: string): object | undefined {
  try {
    const fields: object = JSON.parse(json);
    if (!json.startsWith('{')) return undefined;
    return /\d{16}/.test(json) ? JSON.parse(quoteLongIntegers(json)) : fields;
  } catch {
    return undefined;
  }
}

/** As a number, a long id would lose its last digits. */
function quoteLongIntegers(json: string): string {
  return json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g, (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token,
  );
}
