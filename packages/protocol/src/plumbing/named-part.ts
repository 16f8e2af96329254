// Saved models and cut points hold digests of these parts, so what a wording names must not change.
import type { Content, Json } from '../contract/content';
import type { ProviderQuestion } from '../contract/question';
import { isRecord } from './schema-parts';

const NAME = /`([^`]+)`/g;
const EXCLUDING =
  "ignor(?:e|ing)|disregard(?:ing)?|exclud(?:e|ing)|except(?: for)?|without|other than|(?:apart|aside) from|regardless of|(?:do not|don['’]t|never) (?:use|read|consider|look at)|not";
/** An excluding word before one name, or before a list that ends in "and" or "or". Group 1 is set where it opens a clause. */
const EXCLUSION = new RegExp(
  `(?:((?:^|[.,;:?!(\\n]) ?(?:(?:and|but|please) )?)|)\\b(?:${EXCLUDING}) (?:the )?\`[^\`]+\`(?:(?:, \`[^\`]+\`){0,20},? (?:and|n?or) (?:the )?\`[^\`]+\`)?`,
  'gi',
);

interface Member {
  readonly name: string;
  readonly path: readonly string[];
  readonly value: Json;
}

/**
 * What a question is about: the members of the state that it names in backticks, as in `body` or `ticket.notes[0]`, or
 * else the whole state, less those that it says to ignore. A bare word names nothing, since "the customer" is seldom the
 * member called `customer`.
 */
export function namedPart(state: Content, question: ProviderQuestion): Content {
  if (!isRecord(state)) return state;
  const membersIn = (texts: readonly string[]): Member[] => texts.flatMap((text) => membersNamed(state, text));
  const instructions = textsIn(question.instructions);
  const named = membersIn(instructions);
  if (named.length === 0) return state;

  const exclusions = instructions
    .flatMap((text) => [...text.matchAll(EXCLUSION)])
    .filter(([text]) => membersIn([text]).length > 0);
  // Within a clause, as in "Does the reply ignore `question`?", the member may well be needed, and so may the others.
  if (exclusions.some(([, opening]) => opening === undefined)) return state;
  const ignored = membersIn(exclusions.map(([text]) => text));
  const rest = ignored.length > 0 ? (without(state, ignored, 0) as typeof state) : state;
  if (Object.keys(rest).length === 0) return state;

  const isRead = ({ name }: Member): boolean => !ignored.some((each) => each.name === name);
  if (!named.some(isRead)) return rest as Content;
  // Its descriptions can name more.
  const read = membersIn(textsIn(question)).filter(isRead);
  return Object.fromEntries(
    read.map(({ name, path, value }) => {
      const within = ignored.filter((each) => path.every((key, depth) => each.path[depth] === key));
      return [name, without(value, within, path.length) as Json];
    }),
  );
}

function textsIn(wording: unknown): string[] {
  return typeof wording === 'object' ? Object.values(wording ?? {}).flatMap(textsIn) : [String(wording)];
}

function membersNamed(state: Readonly<Record<string, unknown>>, text: string): Member[] {
  return [...text.matchAll(NAME)].flatMap(([, name = '']): Member[] => {
    const path = Object.hasOwn(state, name) ? [name] : name.split(/[.[\]]+/).filter(Boolean);
    if (path[0] === 'state' && !Object.hasOwn(state, 'state')) path.shift();
    const value = path.reduce<unknown>(
      (parent, key) =>
        typeof parent === 'object' && Object.hasOwn(parent ?? {}, key) ? Object(parent)[key] : undefined,
      state,
    );
    return value === undefined || value === state ? [] : [{ name, path, value: value as Json }];
  });
}

/** A copy of what lies `depth` keys into the state, less the ignored members, which are all within it. */
function without(value: unknown, ignored: readonly Member[], depth: number): unknown {
  if (ignored.length === 0 || typeof value !== 'object' || value === null) return value;
  const kept = Object.entries(value).flatMap(([key, member]): [string, unknown][] => {
    const within = ignored.filter(({ path }) => path[depth] === key);
    return within.some(({ path }) => path.length === depth + 1) ? [] : [[key, without(member, within, depth + 1)]];
  });
  return Array.isArray(value) ? kept.map(([, member]) => member) : Object.fromEntries(kept);
}
