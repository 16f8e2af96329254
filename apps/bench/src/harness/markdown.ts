export function printLine(cells: readonly string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

/** Starts a table, with the columns of figures aligned right. */
export function printHeader(labels: readonly string[], figures: readonly string[]): void {
  console.log();
  printLine([...labels, ...figures]);
  printLine([...labels.map(() => '---'), ...figures.map(() => '---:')]);
}

/** Empty for a figure that was not measured. */
export function formatNumber(figure: number | undefined, digits = 0): string {
  return figure?.toLocaleString('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits }) ?? '';
}
