/** A distinct name for each heading: `column 3` for a blank one, and `Tag#1` and `Tag#2` for repeats. */
export function columnNames(headings: readonly string[]): string[] {
  const names = headings.map((heading, index) => heading.trim() || `column ${index + 1}`);
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  const lastNumbers = new Map<string, number>();
  return names.map((name) => {
    if (counts.get(name) === 1) return name;
    let number = (lastNumbers.get(name) ?? 0) + 1;
    while (counts.has(`${name}#${number}`)) number++;
    lastNumbers.set(name, number);
    return `${name}#${number}`;
  });
}
