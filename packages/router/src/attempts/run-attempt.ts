import type { DecisionError, DecisionResponse, QueuePlace } from '@decisions/protocol';
import { QueueClock, withDeadline } from '@decisions/protocol/internal';
import type { Attempt, Cancelled, Skipped } from '../model/attempt';
import { MAX_TIMEOUT_MS } from '../model/call';
import type { ShareRequest, Target } from '../model/route';
import { ProviderOff } from './ask-provider';
import type { Pace, Plan, Step } from './next-step';
import { type Sender, sendRequest } from './send-request';

/** Longer than the callers of a shared request can wait between them, so that they are the ones who end it. */
const SHARED_REQUEST_LIMIT_MS: number = 2 * MAX_TIMEOUT_MS;

/** What every attempt of one call needs. */
export interface AttemptContext extends Plan, Sender {
  readonly pace: Pace;
  readonly place: QueuePlace;
  /** For a cacheable call: joins an identical request that is in flight, or else starts one with `send`. */
  readonly shareRequest: ShareRequest | undefined;
}

/**
 * One attempt, in order: wait for a turn, consult the breaker, join an identical request or send one. It never throws.
 * `onStart` hears when the waiting is over and the provider's own time begins.
 */
export async function runAttempt(
  context: AttemptContext,
  step: Step,
  signal: AbortSignal | undefined,
  onStart?: () => void,
): Promise<Attempt> {
  const { pace } = context;
  const { target } = step;
  const endTurn = pace.takeTurn && !reasonToSkip(context, step) ? await pace.takeTurn(target, signal) : undefined;
  const skip = reasonToSkip(context, step);

  let attempt: Attempt;
  if (signal?.aborted) attempt = { outcome: 'cancelled', target, durationMs: 0 };
  else if (skip) attempt = { outcome: 'skipped', target, durationMs: 0, ...skip };
  else {
    onStart?.();
    const startedMs = performance.now();
    try {
      const response = await joinOrSend(context, target, signal);
      attempt = { outcome: 'answered', target, durationMs: performance.now() - startedMs, response };
    } catch (error) {
      attempt = unanswered({ target, durationMs: performance.now() - startedMs }, error, signal);
    }
  }
  endTurn?.(attempt);
  return attempt;
}

function unanswered(timed: Omit<Cancelled, 'outcome'>, error: unknown, signal: AbortSignal | undefined): Attempt {
  if (signal?.aborted) return { outcome: 'cancelled', ...timed };
  if (error instanceof ProviderOff) return { outcome: 'skipped', ...timed, why: 'disabled', message: error.message };
  return { outcome: 'failed', ...timed, error: error as DecisionError, endedMs: performance.now() };
}

function reasonToSkip(
  { breakers, pace }: AttemptContext,
  { target, alternatives }: Step,
): Pick<Skipped, 'why' | 'message'> | undefined {
  if (target.whyDisabled) return { why: 'disabled', message: target.whyDisabled };
  if (target.whyUnaffordable) return { why: 'over_budget', message: target.whyUnaffordable };

  const { isBlocking, reason } = breakers.of(target);
  if (!alternatives?.length || !isBlocking || (reason && reason === pace.waitsOut)) return undefined;
  return { why: 'circuit_open', message: `${target.provider.id} was passed over after recent failures (${reason}).` };
}

function joinOrSend(
  context: AttemptContext,
  target: Target,
  signal: AbortSignal | undefined,
): Promise<DecisionResponse> {
  const { call, breakers, shareRequest } = context;
  const { request, timeoutMs } = call;
  const isProviderAnswering = (): boolean => breakers.of(target).hasAnsweredWithin(timeoutMs);
  const queue = new QueueClock(context.place);
  const deadline = { provider: target.provider.id, timeoutMs, signal, queue, isProviderAnswering };
  if (!shareRequest) return sendRequest(context, target, request, deadline);
  // Each caller waits under its own deadline, and the request runs for as long as any of them does.
  const sendShared = (allLeft: AbortSignal): Promise<DecisionResponse> =>
    sendRequest(context, target, request, { ...deadline, timeoutMs: SHARED_REQUEST_LIMIT_MS, signal: allLeft });
  return withDeadline(deadline, ({ signal: callerLeft }) => shareRequest(target, sendShared, callerLeft));
}
