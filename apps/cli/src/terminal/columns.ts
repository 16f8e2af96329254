import Table from 'cli-table3';
import { printable } from './printable';

const BORDERS =
  'top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid middle';

/** Aligned columns with no borders, as lines. */
export function columns(rows: readonly (readonly (string | number | undefined)[])[]): string[] {
  const table = new Table({
    chars: Object.fromEntries(BORDERS.split(' ').map((name) => [name, ''])),
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 2 },
  });
  table.push(...rows.map((row) => row.map((cell) => printable(String(cell ?? '-')))));
  return table
    .toString()
    .split('\n')
    .map((line) => line.trimEnd());
}
