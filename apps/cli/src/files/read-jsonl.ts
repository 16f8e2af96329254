import { InputError } from './input-error';
import { readText } from './read-text';
import { fold, type Row, type Table, type TableOptions } from './table';

const MAX_LINE_CHARACTERS = 1_000_000;
const MAX_COLUMNS = 10_000;

/** Opens JSON Lines. Its columns are all the names that any line uses. */
export async function openJsonl(path: string, { needs, encoding }: TableOptions): Promise<Table> {
  const columns = new Set<string>();
  const needed = needs.map(fold);
  for await (const { number, cells } of readRows(path, encoding)) {
    for (const name of cells.keys()) {
      if (columns.has(name) || !needed.includes(fold(name))) continue;
      const earlier = [...columns].find((column) => fold(column) === fold(name) && !cells.has(column));
      if (earlier)
        throw new InputError(`${path}, row ${number}: it has "${name}" where earlier rows have "${earlier}".`);
    }
    for (const name of cells.keys()) columns.add(name);
    if (columns.size > MAX_COLUMNS) throw new InputError(`${path} has more than ${MAX_COLUMNS} different fields.`);
  }
  if (columns.size === 0) throw new InputError(`${path} is empty.`);
  return { columns: [...columns], rows: () => readRows(path, encoding) };
}

async function* readRows(path: string, encoding: string | undefined): AsyncGenerator<Row> {
  let number = 0;
  for await (const line of readLines(path, encoding)) {
    number++;
    const json = line.trim();
    if (json === '') continue;
    const fields = parseObject(json);
    if (!fields)
      throw new InputError(`${path}, row ${number}: it is not a JSON object. JSON Lines has one on each line.`);
    yield { number, cells: new Map(Object.entries(fields)), json };
  }
}

async function* readLines(path: string, encoding: string | undefined): AsyncGenerator<string> {
  let rest = '';
  for await (const piece of readText(path, encoding)) {
    const lines = (rest + piece).split(/\r\n|\n|\r(?!$)/);
    rest = lines.pop() as string;
    if (rest.length > MAX_LINE_CHARACTERS) throw new InputError(`${path} has a line of over 1,000,000 characters.`);
    yield* lines;
  }
  yield rest;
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
