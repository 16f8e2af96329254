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
  const breaker = breakers.of(target);
  const ticket = breaker.begin();
  const { timeoutMs, queue } = deadline;
  const queuedMs = (): number => queue?.waitedMs ?? 0;
  const send = (): Promise<DecisionResponse> =>
    withDeadline(deadline, (signal) => askProvider(target, request, { signal, timeoutMs, queue }));
  try {
    const response = await (tracer ? traceRequest(tracer, target, send) : send());
    breaker.answered(ticket, queuedMs());
    return response;
  } catch (error) {
    if (deadline.signal?.aborted && !(error instanceof DeadlinePassed)) breaker.abandoned(ticket);
    else breaker.failed(ticket, error as DecisionError, queuedMs());
    throw error;
  }
}
