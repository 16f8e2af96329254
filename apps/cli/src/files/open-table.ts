import { stat } from 'node:fs/promises';
import { InputError } from './input-error';
import { openCsv } from './read-csv';
import { openJson } from './read-json';
import { unreadable } from './read-text';
import type { Table, TableOptions } from './table';

export function isJson(path: string): boolean {
  return /\.(jsonl|ndjson|json)$/i.test(path);
}

/** JSON by its ending, and otherwise separated values. */
export async function openTable(path: string, options: TableOptions): Promise<Table> {
  const found = await stat(path).catch((error: Error) => {
    throw unreadable(path, error);
  });
  if (!found.isFile()) throw new InputError(`${path} must be an ordinary file, since it is read more than once.`);
  if (/\.(xlsx?|ods|numbers)$/i.test(path)) throw new InputError(`${path} is a workbook. Save it as CSV UTF-8.`);
  return isJson(path) ? openJson(path, options) : openCsv(path, options);
}
