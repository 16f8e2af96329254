/** Runs `task` on each item, `bound` at a time, and keeps their order. The first failure, or an abort, stops the rest. */
export async function sideBySide<Item, Result>(
  items: readonly Item[],
  { bound, signal }: { readonly bound: number; readonly signal: AbortSignal | undefined },
  task: (item: Item, signal: AbortSignal) => Promise<Result>,
): Promise<Result[]> {
  const failure = new AbortController();
  const stop = signal ? AbortSignal.any([signal, failure.signal]) : failure.signal;
  const results: Result[] = [];
  // The workers share one iterator, so each item is taken once.
  const queue = items.entries();
  const work = async (): Promise<void> => {
    for (const [index, item] of queue) {
      stop.throwIfAborted();
      results[index] = await task(item, stop);
    }
  };
  try {
    await Promise.all(Array.from({ length: Math.min(bound, items.length) }, work));
    return results;
  } catch (error) {
    failure.abort(error);
    throw error;
  }
}
