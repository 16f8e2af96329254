import type { DecisionAttempt } from '@decisions/protocol';
import { withoutUndefined } from '@decisions/protocol/internal';
import type { Attempt } from '../call/attempt';

/** An attempt as results, errors and log rows show it. */
export function describeAttempt(attempt: Attempt): DecisionAttempt {
  const { outcome, durationMs, target } = attempt;
  const provider = target.provider.id;
  switch (attempt.outcome) {
    case 'answered': {
      const { model = target.model, id: requestId } = attempt.response;
      return withoutUndefined({ provider, outcome, durationMs, model, requestId });
    }
    case 'failed': {
      const { reason, message, requestId } = attempt.error;
      return withoutUndefined({ provider, outcome, durationMs, model: target.model, reason, message, requestId });
    }
    case 'skipped': {
      const reason = attempt.why === 'over_budget' ? undefined : attempt.why;
      return withoutUndefined({ provider, outcome, durationMs, reason, message: attempt.message });
    }
    case 'cancelled':
      return withoutUndefined({ provider, outcome, durationMs, model: target.model });
  }
}
