// Most programs ask the same few sets of questions again and again. Comparing a set with one that was parsed before costs
// far less than parsing it, and gives later steps one object to remember their own work by.
import type { ProviderQuestions } from '../contract/question';

type Members = Readonly<Record<string, unknown>>;

const MAX_KNOWN = 8;

/** The newest comes first. */
const known: ProviderQuestions[] = [];

/** The parsed questions that `input` equals in every member and in order, if there are any. */
export function recallQuestions(input: unknown): ProviderQuestions | undefined {
  return known.find((questions) => isSameJson(input, questions));
}

/** `questions` must be parsed and deeply frozen. */
export function rememberQuestions(questions: ProviderQuestions): void {
  if (known.unshift(questions) > MAX_KNOWN) known.pop();
}

function isSameJson(input: unknown, json: unknown): boolean {
  if (Object.is(input, json)) return true;
  if (typeof input !== 'object' || typeof json !== 'object' || input === null || json === null) return false;
  // An instance of a class may have a toJSON method, or members that it inherits.
  if (Object.getPrototypeOf(input) !== Object.getPrototypeOf(json)) return false;
  if (Array.isArray(json)) {
    const items = input as unknown[];
    for (let index = 0; index < json.length; index++) if (!isSameJson(items[index], json[index])) return false;
    return items.length === json.length;
  }
  const keys = Object.keys(json);
  let index = 0;
  for (const key in input) {
    if (key !== keys[index++] || !isSameJson((input as Members)[key], (json as Members)[key])) return false;
  }
  return index === keys.length;
}
