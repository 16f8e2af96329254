/** The known name that shares the most letter pairs with `name`, whatever the case or separators. */
export function nearestName(name: string, known: readonly string[]): string | undefined {
  const wanted = letterPairs(name.slice(0, 64));
  const similarity = (candidate: string): number => {
    const pairs = letterPairs(candidate);
    return pairs.filter((pair) => wanted.includes(pair)).length / (pairs.length + wanted.length);
  };
  return known.toSorted((a, b) => similarity(b) - similarity(a))[0];
}

function letterPairs(name: string): string[] {
  const letters = `^${name.toLowerCase().replace(/[^a-z0-9]/g, '')}$`;
  return Array.from({ length: letters.length - 1 }, (_, index) => letters.slice(index, index + 2));
}
