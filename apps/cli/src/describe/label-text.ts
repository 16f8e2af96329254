import type { Label } from '@decisions/sdk';
import { type Confusion, labelText } from '@decisions/sdk/internal';
import { fold } from '../files/table';

export { labelText };

const YES_OR_NO: ReadonlyMap<string, boolean> = new Map([
  ...['yes', 'y', 'true', 't', '1', '1.0'].map((word) => [word, true] as const),
  ...['no', 'n', 'false', 'f', '0', '0.0'].map((word) => [word, false] as const),
]);

/** The label that a person means by `text`, if it is one of the choices. */
export function readLabel(text: string, choices: readonly Label[]): Label | undefined {
  return typeof choices[0] === 'boolean' ? YES_OR_NO.get(fold(text)) : matchName(text, choices as string[]);
}

/** The name that is `text`, or else the only one that differs from it just in letter case and spacing. */
export function matchName(text: string, names: readonly string[]): string | undefined {
  if (names.includes(text)) return text;
  const alike = names.filter((name) => fold(name) === fold(text));
  return alike.length === 1 ? alike[0] : undefined;
}

export function describeConfusion({ label, answer, count }: Confusion): string {
  return `${count} × ${labelText(label)} answered as ${labelText(answer)}`;
}
