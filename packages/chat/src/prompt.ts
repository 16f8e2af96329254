import { type Content, contentText, type ProviderQuestion } from '@decisions/protocol';

/** Servers list at most 20 tokens, so no more options could all be seen. There is no I, which begins "I cannot". */
export const LETTERS: readonly string[] = [...'ABCDEFGHJKLMNOPQRSTU'];

const SYSTEM =
  'Read the text, then answer the question about it. Reply with the letter of one option, and nothing else.';
const PREFILL = 'Answer:';

export interface Message {
  readonly role: 'system' | 'user' | 'assistant';
  readonly content: string;
}

/** One possible answer. */
export interface Outcome {
  readonly label: string;
  readonly description: Content | null | undefined;
}

/** In the question's order. For yes-or-no, yes comes first. */
export function outcomesOf(question: ProviderQuestion): Outcome[] {
  switch (question.type) {
    case 'odds':
      return [
        { label: 'Yes', description: question.criteria?.yes },
        { label: 'No', description: question.criteria?.no },
      ];
    case 'choice':
      return Object.entries(question.options).map(([label, description]) => ({ label, description }));
    case 'score':
      return question.levels.map((level) =>
        typeof level === 'string' ? { label: level, description: undefined } : { description: undefined, ...level },
      );
  }
}

/** The state comes first, so that a server's prompt cache can serve it to each of a call's questions. */
export function promptFor(
  state: Content,
  question: ProviderQuestion,
  shown: readonly Outcome[],
  prefill: boolean,
): Message[] {
  const options = shown.map(({ label, description }, index) => {
    const text = [label, contentText(description)].filter((part) => part !== '').join(': ');
    // A line break would make part of one option look like another.
    return `${LETTERS[index]}. ${text.replace(/\s+/g, ' ')}`;
  });
  const content = `Text:\n${contentText(state)}\n\nQuestion: ${contentText(question.instructions)}\n${options.join('\n')}`;
  return [
    { role: 'system', content: SYSTEM },
    { role: 'user', content: content.toWellFormed() },
    ...(prefill ? [{ role: 'assistant', content: PREFILL } as const] : []),
  ];
}
