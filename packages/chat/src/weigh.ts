import { choiceConfidence, scoreConfidence } from '@decisions/http';
import type { DecisionQuestion, ProviderReply } from '@decisions/protocol';
import type { Candidate } from './completion';
import { LETTERS, type Outcome } from './prompt';

/** With less than this on the letters, the model was about to write something other than an answer. */
const LEAST_SHARE_ON_LETTERS = 0.5;

/** Up to `rotations` orders of the outcomes, each the question's own turned by an even step. */
export function rotationsOf(outcomes: readonly Outcome[], rotations: number): Outcome[][] {
  const count = Math.min(rotations, outcomes.length);
  return Array.from({ length: count }, (_, turn) => {
    const start = Math.floor((turn * outcomes.length) / count);
    return [...outcomes.slice(start), ...outcomes.slice(0, start)];
  });
}

/** The probability of each outcome that was shown, from all the spellings of its letter. Absent if they hold too little. */
export function sharesOf(
  question: DecisionQuestion,
  shown: readonly Outcome[],
  candidates: readonly Candidate[],
): Map<Outcome, number> | undefined {
  const weights = shown.map(({ label }, index) => {
    const spellings = [LETTERS[index], question.type === 'odds' && label.toUpperCase()];
    return sumOf(candidates.filter(({ token }) => spellings.includes(bare(token).toUpperCase())));
  });
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  // A small "a" may be option A or the start of a sentence, so it is weighed, but is no proof of an answer.
  const onArticle = sumOf(candidates.filter(({ token }) => bare(token) === 'a'));
  if (total - onArticle < LEAST_SHARE_ON_LETTERS) return undefined;
  return new Map(shown.map((outcome, index) => [outcome, (weights[index] as number) / total]));
}

/** Without the spaces, brackets and full stop that a tokenizer may join to a letter. `▁` and `Ġ` are raw spaces. */
function bare(token: string): string {
  return token.replace(/^[\s▁Ġ([*"]+|[\s.):\]*"]+$/g, '');
}

function sumOf(candidates: readonly Candidate[]): number {
  return candidates.reduce((sum, { probability }) => sum + probability, 0);
}

/** The mean over the orders that were shown. If the model gave no answer in one of them, the question is refused. */
export function answerFrom(
  question: DecisionQuestion,
  outcomes: readonly Outcome[],
  byOrder: readonly (Map<Outcome, number> | undefined)[],
): ProviderReply['answers'][string] {
  if (byOrder.includes(undefined)) return { value: { type: 'refused' } };
  const probabilities = outcomes.map(
    (outcome) => byOrder.reduce((sum, shares) => sum + (shares?.get(outcome) ?? 0), 0) / byOrder.length,
  );
  switch (question.type) {
    case 'odds':
      return { value: { type: 'odds', odds: probabilities[0] as number } };
    case 'choice': {
      const { label: choice } = outcomes[probabilities.indexOf(Math.max(...probabilities))] as Outcome;
      const byLabel = Object.fromEntries(outcomes.map(({ label }, index) => [label, probabilities[index] as number]));
      return {
        value: { type: 'choice', choice, probabilities: byLabel },
        providerConfidence: choiceConfidence(probabilities),
      };
    }
    case 'score': {
      const score = probabilities.reduce((sum, probability, level) => sum + probability * level, 0);
      return { value: { type: 'score', score, probabilities }, providerConfidence: scoreConfidence(probabilities) };
    }
  }
}
