/** The share of letter pairs that two names must have in common. `retry` and `retries` have 0.57. */
const CLOSE_ENOUGH = 0.5;

/** The known name that shares the most letter pairs with `name`, whatever the case or separators, if it is close. */
export function nearestName(name: string, known: readonly string[]): string | undefined {
  const wanted = letterPairs(name.slice(0, 64));
  const similarity = (candidate: string): number => {
    const pairs = new Set(letterPairs(candidate));
    return (2 * wanted.filter((pair) => pairs.delete(pair)).length) / (letterPairs(candidate).length + wanted.length);
  };
  const [nearest] = known.toSorted((a, b) => similarity(b) - similarity(a));
  return nearest !== undefined && similarity(nearest) >= CLOSE_ENOUGH ? nearest : undefined;
}

function letterPairs(name: string): string[] {
  const letters = `^${name.toLowerCase().replace(/[^a-z0-9]/g, '')}$`;
  return Array.from({ length: letters.length - 1 }, (_, index) => letters.slice(index, index + 2));
}
