import { isJsonObject, type JsonObject } from './json-object';

/** Rewrites the questions that are in Jev's request format. Anything else is left for `defineDecision` to judge. */
export function fromJevQuestions(questions: unknown): unknown {
  if (!isJsonObject(questions)) return questions;
  return Object.fromEntries(
    Object.entries(questions).map(([id, question]) => [id, isJsonObject(question) ? fromJev(question) : question]),
  );
}

// Jev lets criteria stand alone, where a decision needs instructions too.
function fromJev(question: JsonObject): JsonObject {
  const { criteria, ...rest } = question;
  const { type, instructions } = rest;
  if (type === 'noul') {
    const fallback = criteria ? 'Which of the criteria applies?' : undefined;
    return { ...rest, type: 'odds', instructions: instructions ?? fallback, criteria: toSides(criteria) };
  }
  if (type === 'choice' && criteria && !('options' in rest))
    return { ...rest, instructions: instructions ?? 'Which option applies?', options: criteria };
  if (type === 'score' && Array.isArray(criteria) && !('levels' in rest))
    return { ...rest, instructions: instructions ?? 'Which level applies?', levels: criteria.map(toLevel) };
  return question;
}

function toSides(criteria: unknown): unknown {
  if (!isJsonObject(criteria)) return criteria ?? undefined;
  const { true: yes, false: no, ...rest } = criteria;
  return { yes: yes ?? undefined, no: no ?? undefined, ...rest };
}

/** Jev's levels have no labels. Text is its own, and structure goes by its number. */
function toLevel(content: unknown, index: number): unknown {
  return typeof content === 'object' && content !== null ? { label: String(index), description: content } : content;
}
