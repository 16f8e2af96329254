import type { DecisionError, DecisionResponse } from '@decisions/protocol';
import { QueueClock, withDeadline } from '@decisions/protocol/internal';
import type { Budget } from '../batch/budget';
import type { Pacer } from '../batch/pacer';
import type { CacheSlot } from '../cache/cache-slot';
import type { Services } from '../client/services';
import type { PriceList } from '../ledger/price';
import { type Call, MAX_TIMEOUT_MS } from '../request/call';
import type { Target } from '../routing/route';
import { ProviderOff } from './ask-provider';
import type { Attempt, Skipped, Timed } from './attempt';
import type { Step } from './next-step';
import { sendRequest } from './send-request';

/** Longer than the callers of a shared request can wait between them, so that they are the ones who end it. */
const SHARED_REQUEST_LIMIT_MS: number = 2 * MAX_TIMEOUT_MS;

/** What every attempt of one call needs. */
export interface AttemptContext {
  readonly services: Services;
  readonly priceOf: PriceList;
  readonly call: Call;
  /** For a cacheable call. */
  readonly slot: CacheSlot | undefined;
  /** For a row of a batch. */
  readonly pacer: Pacer | undefined;
  readonly budget: Budget | undefined;
}

/**
 * One attempt, in order: pace, breaker, join an identical request or send one, settle. It never throws. `onStart` hears
 * when the waiting is over and the provider's own time begins.
 */
export async function runAttempt(
  context: AttemptContext,
  step: Step,
  signal: AbortSignal | undefined,
  onStart?: () => void,
): Promise<Attempt> {
  const { call, pacer } = context;
  const { target } = step;
  const turn = pacer && !reasonToSkip(context, step) ? await pacer.takeTurn(call, target, signal) : undefined;
  const pacedMs = turn?.waitedMs ?? 0;
  const skip = reasonToSkip(context, step);

  let attempt: Attempt;
  if (signal?.aborted) attempt = { outcome: 'cancelled', target, durationMs: 0, pacedMs };
  else if (skip) attempt = { outcome: 'skipped', target, durationMs: 0, pacedMs, ...skip };
  else {
    onStart?.();
    const startedMs = performance.now();
    try {
      const response = await joinOrSend(context, target, signal);
      attempt = { outcome: 'answered', target, durationMs: performance.now() - startedMs, pacedMs, response };
    } catch (error) {
      attempt = unanswered({ target, durationMs: performance.now() - startedMs, pacedMs }, error, signal);
    }
  }
  return turn ? turn.settle(attempt) : attempt;
}

function unanswered(timed: Timed, error: unknown, signal: AbortSignal | undefined): Attempt {
  if (signal?.aborted) return { outcome: 'cancelled', ...timed };
  if (error instanceof ProviderOff) return { outcome: 'skipped', ...timed, why: 'disabled', message: error.message };
  return { outcome: 'failed', ...timed, error: error as DecisionError, endedMs: performance.now() };
}

function reasonToSkip(
  { services, priceOf, pacer, budget }: AttemptContext,
  { target, alternatives }: Step,
): Pick<Skipped, 'why' | 'message'> | undefined {
  if (target.whyDisabled) return { why: 'disabled', message: target.whyDisabled };
  const shortfall = budget?.shortfall(priceOf(target.provider).actions);
  if (shortfall) return { why: 'over_budget', message: shortfall };

  const breaker = services.breakers.of(target);
  // A batch waits out a rate limit, and does not move its rows to a dearer provider.
  if (!alternatives?.length || !breaker.isBlocking || (pacer && breaker.reason === 'rate_limited')) return undefined;
  const message = `${target.provider.id} was passed over after recent failures (${breaker.reason}).`;
  return { why: 'circuit_open', message };
}

function joinOrSend(
  { services, call, slot }: AttemptContext,
  target: Target,
  signal: AbortSignal | undefined,
): Promise<DecisionResponse> {
  const { request, timeoutMs } = call;
  const isProviderAnswering = (): boolean => services.breakers.of(target).hasAnsweredWithin(timeoutMs);
  const deadline = { provider: target.provider.id, timeoutMs, signal, queue: new QueueClock(), isProviderAnswering };
  if (!slot) return sendRequest(services, target, request, deadline);
  // Each caller waits under its own deadline, and the request runs for as long as any of them does.
  return withDeadline(deadline, (callerLeft) => {
    const sendShared = (allLeft: AbortSignal): Promise<DecisionResponse> => {
      return sendRequest(services, target, request, {
        ...deadline,
        timeoutMs: SHARED_REQUEST_LIMIT_MS,
        signal: allLeft,
      });
    };
    return slot.shareRequest(target, sendShared, callerLeft);
  });
}
