import type { DecisionError, DecisionResponse, ProviderRequest } from '@decisions/protocol';
import { AttemptOptions, type Deadline, DeadlinePassed, withDeadline } from '@decisions/protocol/internal';
import type { Target } from '../model/route';
import { askProvider } from './ask-provider';
import type { Breakers } from './breakers';
import type { Pace } from './next-step';

export interface Sender {
  readonly breakers: Breakers;
  /** Wraps each request in a span. */
  readonly trace: ((target: Target, send: () => Promise<DecisionResponse>) => Promise<DecisionResponse>) | undefined;
}

/** Sends one request under its deadline, and tells the breaker how it ended: once, however many calls wait for it. */
export async function sendRequest(
  { breakers, trace, pace }: Sender & { readonly pace: Pace },
  target: Target,
  request: ProviderRequest,
  deadline: Deadline,
): Promise<DecisionResponse> {
  const breaker = breakers.of(target);
  const ticket = breaker.begin(request, pace.waitsOut === 'rate_limited');
  const { timeoutMs, queue } = deadline;
  const queuedMs = (): number => queue?.waitedMs ?? 0;
  const send = (): Promise<DecisionResponse> =>
    withDeadline(deadline, (cancellation) =>
      askProvider(target, request, new AttemptOptions(cancellation, timeoutMs, queue)),
    );
  try {
    const response = await (trace ? trace(target, send) : send());
    breaker.answered(ticket, queuedMs());
    return response;
  } catch (error) {
    if (deadline.signal?.aborted && !(error instanceof DeadlinePassed)) breaker.abandoned(ticket);
    else breaker.failed(ticket, error as DecisionError, queuedMs());
    throw error;
  }
}
