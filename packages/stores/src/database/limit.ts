export type Limit = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** Runs at most `count` pieces of work at a time, in the order in which they came. */
export function limitTo(count: number): Limit {
  const waiting = new Set<() => void>();
  let free = count;
  return async (work) => {
    if (free > 0) free--;
    else await new Promise<void>((start) => waiting.add(start));
    try {
      return await work();
    } finally {
      const [next] = waiting;
      if (next && waiting.delete(next)) next();
      else free++;
    }
  };
}
