import { DecisionError, type DecisionResponse } from '@decisions/protocol';
import { withDeadline } from '@decisions/protocol/internal';
import { attempt } from './attempt';
import type { Share } from './cache/answer-cache';
import type { Call } from './call';
import type { TryTarget } from './fall-back';
import type { Services } from './services';
import { traceAttempt } from './tracing';

/** Makes a call's attempts, each under the call's deadline and its endpoint's breaker. */
export function guardedAttempts(
  { breakers, tracer }: Services,
  { request, timeoutMs, signal }: Call,
  share?: Share,
): TryTarget {
  return async (target, skippable) => {
    const provider = target.provider.id;
    const breaker = breakers.of(target);
    if (skippable && breaker.isBlocking) {
      const message = `${provider} was passed over after recent failures (${breaker.reason}).`;
      throw new DecisionError('decision_unavailable', message, { provider, reason: 'circuit_open' });
    }

    const verdict = breaker.begin(timeoutMs);
    // Calls that share one request must count as one.
    let sent = false;
    const send = (stop: AbortSignal): Promise<DecisionResponse> => {
      sent = true;
      const ask = (): Promise<DecisionResponse> => attempt(target, request, stop);
      return tracer ? traceAttempt(tracer, target, stop, ask) : ask();
    };
    try {
      const response = await withDeadline(
        { provider, timeoutMs, signal },
        share ? (stop) => share(target, stop, send) : send,
      );
      verdict(sent ? 'answered' : 'unknown');
      return response;
    } catch (error) {
      verdict(sent && !signal?.aborted ? (error as DecisionError) : 'unknown');
      throw error;
    }
  };
}
