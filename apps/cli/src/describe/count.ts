export function count(value: number): string {
  return value.toLocaleString('en-US', { maximumFractionDigits: 6 });
}

/** As in "1 call" and "2 calls". */
export function countOf(value: number, noun: string): string {
  return `${count(value)} ${noun}${value === 1 ? '' : 's'}`;
}
