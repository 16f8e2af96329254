import type { Row } from './table';

/** A row's value for a column or a dotted path. At every depth, a key that has the dot in it comes first. */
export function cellAt({ cells }: Pick<Row, 'cells'>, path: string): unknown {
  if (cells.has(path)) return cells.get(path);
  for (let dot = path.lastIndexOf('.'); dot > 0; dot = path.lastIndexOf('.', dot - 1)) {
    const holder = cells.get(path.slice(0, dot));
    if (typeof holder !== 'object' || holder === null) continue;
    const value = cellAt({ cells: new Map(Object.entries(holder)) }, path.slice(dot + 1));
    if (value !== undefined) return value;
  }
  return undefined;
}
