import { DecisionError } from '@decisions/protocol';

export interface TextLimit {
  /** The longest text that the model is given. */
  readonly maxTokens: number;
  countTokens(text: string): number;
}

/** The text's length in tokens. One that is too long is rejected, since cutting it could change the answer unseen. */
export function countWithinLimit({ maxTokens, countTokens }: TextLimit, text: string, field: string): number {
  const tokens = countTokens(text);
  if (tokens <= maxTokens) return tokens;
  const message = `${field} is ${tokens} tokens long, and local reads at most ${maxTokens}.`;
  throw new DecisionError('decision_rejected', message, { provider: 'local' });
}
