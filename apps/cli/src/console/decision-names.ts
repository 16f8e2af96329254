import type { DecisionClient } from '@decisions/sdk';

/** Every decision that is stored or was ever called, that of the latest call first. `asked` is always among them. */
export async function decisionNames({ logs, definitions }: DecisionClient, asked?: string): Promise<string[]> {
  const [{ rows }, called, stored] = await Promise.all([
    logs.list({ limit: 1 }),
    logs.usage({ by: 'decision' }),
    definitions.list(),
  ]);
  const names = [
    ...[...rows, ...called].map(({ decisionName }) => decisionName),
    ...stored.map(({ name }) => name),
    asked,
  ];
  return [...new Set(names.flatMap((name) => name || []))];
}
