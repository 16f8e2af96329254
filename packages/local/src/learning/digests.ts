// Saved models hold these digests, so their recipes must never change.

import { createHash } from 'node:crypto';
import type { Content, Json, ProviderQuestion } from '@decisions/protocol';
import { namedPart, oncePer } from '@decisions/protocol/internal';

export function digestOf(json: unknown): string {
  return createHash('sha256').update(JSON.stringify(json)).digest('hex').slice(0, 16);
}

/** Of a question that has been parsed, which puts its fields in one order. */
export const wordingDigest: (question: ProviderQuestion) => string = oncePer(digestOf);

/** The same for states that give this question the same values, whatever their names, letter case or spacing. */
export function stateDigest(state: Content, question: ProviderQuestion): string {
  return digestOf(valuesIn(namedPart(state, question)));
}

function valuesIn(json: Json): string[] {
  if (json === null) return [''];
  if (typeof json !== 'object') return [String(json).normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim()];
  const members = Array.isArray(json)
    ? json
    : Object.keys(json)
        .sort()
        .map((key) => Reflect.get(json, key));
  return members.flatMap(valuesIn);
}
