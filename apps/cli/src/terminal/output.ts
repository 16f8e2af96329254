// Results go to standard output and messages to standard error. Both pass through here, to keep users' text harmless.
import { once } from 'node:events';
import { printable } from './printable';

/** Waits while the reader is behind, so that long output takes no more memory than short. */
export async function print(...lines: readonly string[]): Promise<void> {
  if (!process.stdout.write(lines.map((line) => `${printable(line)}\n`).join(''))) await once(process.stdout, 'drain');
}

export function printJson(value: unknown): Promise<void> {
  return print(jsonLine(value));
}

/** JSON leaves some control characters as they are, so those are escaped too. */
export function jsonLine(value: unknown): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, escaped);
}

export function say(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

export function percent(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}

export function dollars(usd: number | undefined): string {
  return usd === undefined
    ? 'unknown'
    : `$${usd.toLocaleString('en-US', { maximumSignificantDigits: 3, maximumFractionDigits: 2, roundingPriority: 'morePrecision' } as Intl.NumberFormatOptions)}`;
}
