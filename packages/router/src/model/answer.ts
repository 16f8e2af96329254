import type { ClientAnswer, DecisionResult, ProviderQuestion, Usage } from '@decisions/protocol';
import type { Label } from '@decisions/protocol/internal';
import type { DecisionQuestions } from './question';

/** Any answer from any provider. */
export type AnyAnswer = ClientAnswer<ProviderQuestion, true>;

export type AnyResult = DecisionResult<DecisionQuestions, string, true>;

export type { Label };

/** An answer in the form that a label takes. Absent for a refusal. */
export function verdictOf(answer: AnyAnswer): Label | undefined {
  switch (answer.type) {
    case 'odds':
      return answer.odds >= 0.5;
    case 'boolean':
      return answer.value;
    case 'choice':
      return answer.choice;
    case 'score':
      return answer.level;
    case 'refused':
      return undefined;
  }
}

/** The caller was free to act on it: it was neither refused nor marked uncertain. */
export function isKept(answer: AnyAnswer): boolean {
  return answer.type !== 'refused' && !('uncertain' in answer && answer.uncertain);
}

/** It says nothing of how often other answers are right. */
export function isTaught(answer: AnyAnswer | undefined): boolean {
  return answer !== undefined && 'taught' in answer && answer.taught === true;
}

export function totalInputTokens(usage: Usage): number | undefined {
  const { inputTokens, cacheReadTokens = 0, cacheWriteTokens = 0 } = usage;
  return inputTokens === undefined ? undefined : inputTokens + cacheReadTokens + cacheWriteTokens;
}
