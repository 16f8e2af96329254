import { DecisionError } from '@decisions/protocol';

export class OutOfCredits extends DecisionError {
  constructor(message: string, retryAfterMs?: number) {
    super('decision_insufficient_credits', message, { retryAfterMs });
  }
}

export class CreditsUnknown extends DecisionError {
  constructor() {
    super(
      'decision_unavailable',
      "This client requires credits, and the org's balance could not be read. Try again when the store is back.",
    );
  }
}
