import type { Label } from '@decisions/sdk';

const DIGITS: readonly string[] = [...'1234567890'];

/**
 * The keys of each label, the one to show first. Absent when there are not enough to go round.
 * Whoever sees a level named `3` or `P3` presses 3, so that key never gives another label.
 */
export function keysOf(labels: readonly Label[]): string[][] | undefined {
  const numbers = labels.map((label) => String(label).match(/\d+/)?.[0] ?? '');
  const spare = DIGITS.filter((digit) => !numbers.includes(digit));
  const keys: string[][] = [];
  for (const [at, number] of numbers.entries()) {
    const isOwn = DIGITS.includes(number) && numbers.indexOf(number) === numbers.lastIndexOf(number);
    const digit = isOwn ? number : spare.shift();
    if (digit === undefined) return undefined;
    keys.push(typeof labels[at] === 'boolean' ? [labels[at] ? 'Y' : 'N', digit] : [digit]);
  }
  return keys;
}
