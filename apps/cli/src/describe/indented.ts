import { columns } from '../terminal/columns';

/** Aligned columns, to go under a title. */
export function indented(rows: Parameters<typeof columns>[0]): string[] {
  return columns(rows).map((line) => `  ${line}`);
}
