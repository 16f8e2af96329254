/** As in "1 call" and "2 calls", or "1 row has" and "2 rows have". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}
