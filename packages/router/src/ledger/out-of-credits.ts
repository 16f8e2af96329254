import { DecisionError } from '@decisions/protocol';

export class OutOfCredits extends DecisionError {
  constructor(message: string, retryAfterMs?: number) {
    super('decision_insufficient_credits', message, { retryAfterMs });
  }
}
