import type { UsageTotals } from './port';

const COUNTS = ['calls', 'cached', 'failed', 'inputTokens', 'microActions', 'costUsd', 'unpriced'] as const;

export type Counts = Pick<UsageTotals, (typeof COUNTS)[number]>;

/** Adds together the items that have the same group. */
export function addUp<Item extends Counts, Group extends object>(
  items: readonly Item[],
  groupOf: (item: Item) => Group,
): (Group & Counts)[] {
  const sums = new Map<string, Group & Counts>();
  for (const item of items) {
    const group = groupOf(item);
    const key = JSON.stringify(group);
    const counts = COUNTS.map((name) => [name, (sums.get(key)?.[name] ?? 0) + item[name]]);
    sums.set(key, { ...group, ...(Object.fromEntries(counts) as Counts) });
  }
  return [...sums.values()];
}
