// An answer as one probability for each of its question's labels, in their order. Yes comes before no.

import { choiceConfidence, type ProviderQuestion, scoreConfidence } from '@decisions/protocol';
import { sum } from '@decisions/protocol/internal';
import type { Answer } from './answerer';

export function toAnswer(question: ProviderQuestion, probabilities: readonly number[]): Answer {
  if (question.type === 'odds') return { value: { type: 'odds', odds: probabilities[0] as number } };
  if (question.type === 'score') {
    const value = { type: 'score', score: meanLevel(probabilities), probabilities } as const;
    return { value, providerConfidence: scoreConfidence(probabilities) };
  }
  const labels = Object.keys(question.options);
  const choice = labels[likeliest(probabilities)] as string;
  const byLabel = Object.fromEntries(labels.map((label, index) => [label, probabilities[index] as number]));
  return {
    value: { type: 'choice', choice, probabilities: byLabel },
    providerConfidence: choiceConfidence(probabilities),
  };
}

/** The reverse of `toAnswer`. Absent for a refusal. */
export function probabilitiesOf({ value }: Answer): readonly number[] | undefined {
  if (value.type === 'odds') return [value.odds, 1 - value.odds];
  return 'probabilities' in value ? Object.values(value.probabilities ?? {}) : undefined;
}

export function likeliest(probabilities: readonly number[]): number {
  return probabilities.indexOf(Math.max(...probabilities));
}

export function meanLevel(probabilities: readonly number[]): number {
  return Math.min(sum(probabilities.map((share, level) => share * level)), probabilities.length - 1);
}

/** Probabilities in the order of `scores`. A lead of `scale` makes one e times as likely as another. */
export function softmax(scores: readonly number[], scale: number): number[] {
  const top = Math.max(...scores);
  const weights = scores.map((score) => Math.exp((score - top) / scale));
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}
