import type { DecisionError, DecisionRequest, DecisionResponse } from '@decisions/protocol';
import { type Deadline, DeadlinePassed, withDeadline } from '@decisions/protocol/internal';
import type { Services } from '../client/services';
import type { Target } from '../routing/route';
import { traceRequest } from '../telemetry/tracing';
import { askProvider } from './ask-provider';

/** Sends one request under its deadline, and tells the breaker how it ended: once, however many calls wait for it. */
export async function sendRequest(
  { breakers, tracer }: Services,
  target: Target,
  request: DecisionRequest,
  deadline: Deadline,
): Promise<DecisionResponse> {
  const startedMs = performance.now();
  const verdict = breakers.of(target).begin();
  const send = (): Promise<DecisionResponse> => withDeadline(deadline, (stop) => askProvider(target, request, stop));
  try {
    const response = await (tracer ? traceRequest(tracer, target, send) : send());
    verdict('answered', performance.now() - startedMs);
    return response;
  } catch (error) {
    const wasAbandoned = deadline.signal?.aborted && !(error instanceof DeadlinePassed);
    verdict(wasAbandoned ? 'unknown' : (error as DecisionError), performance.now() - startedMs);
    throw error;
  }
}
