import type { ProviderQuestion } from '@decisions/protocol';
import { isRecord, mapMembers, oncePer, type ProviderQuestions } from '@decisions/protocol/internal';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

/** The first bytes of a short text's SHA-256, in hex. For long text, the runtime's own is faster. */
export function digestOf(text: string, bytes: number): string {
  return bytesToHex(sha256(utf8ToBytes(text)).subarray(0, bytes));
}

/** The same text for the same JSON, whatever the order of its keys. */
export function sortedJson(json: unknown): string {
  return JSON.stringify(json, (_, value: unknown) =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value,
  );
}

/** Of a state as it is sent. Saved cut points hold these, so the recipe must never change. */
export function stateDigestOf(state: unknown): string {
  return digestOf(sortedJson(state), 4);
}

/** A digest of a question as it is asked. Saved calibrations hold these, so the recipe must never change. */
export function wordingOf(question: ProviderQuestion): string {
  return digestOf(JSON.stringify(question), 8);
}

export const wordingOfEach = oncePer((questions: ProviderQuestions) => Object.freeze(mapMembers(questions, wordingOf)));
