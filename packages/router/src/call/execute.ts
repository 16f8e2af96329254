import { sleep } from '@decisions/protocol/internal';
import type { Pacer } from '../batch/pacer';
import type { Call } from '../request/call';
import type { Route } from '../routing/route';
import { type Attempt, batchWillRepeat, isAnswered, isFinal, latestOfEach, wasSkipped } from './attempt';
import { runHedged } from './hedge';
import { nextStep } from './next-step';
import { type AttemptContext, runAttempt } from './run-attempt';

/** A batch can meet a rate limit thousands of times, and a row must not grow with that. */
const MAX_ATTEMPTS_KEPT = 20;

/** Makes attempts until one answers or none is left to make, and returns them in order. It never throws. */
export async function execute(context: AttemptContext, route: Route): Promise<Attempt[]> {
  const { call, services, pacer } = context;
  const { signal, hedgeAfterMs } = call;
  const attempts: Attempt[] = [];
  for (;;) {
    const step = nextStep(call, route, services.breakers, attempts);
    if (!step && pacer && (await waitOutRunFault(pacer, call, route, attempts))) continue;
    if (step?.delayMs) await sleep(Math.ceil(step.delayMs), signal);
    if (!step || signal?.aborted) return attempts;

    if (step.alternatives?.length && hedgeAfterMs !== undefined) {
      attempts.push(...(await runHedged(context, step, hedgeAfterMs)));
    } else attempts.push(await runAttempt(context, step, signal));

    if (attempts.length > MAX_ATTEMPTS_KEPT) dropOldestRepeat(attempts);
  }
}

/** Asks the batch whether a row with no provider left is to wait. If so, it marks the attempt to be repeated. */
async function waitOutRunFault(pacer: Pacer, call: Call, route: Route, attempts: Attempt[]): Promise<boolean> {
  const latest = latestOfEach(route.targets, attempts);
  const first = latest.find((attempt) => !wasSkipped(attempt, 'disabled'));
  const isOver = latest.some((attempt) => isAnswered(attempt) || wasSkipped(attempt, 'over_budget'));
  if (!first || isOver || isFinal(first) || call.signal?.aborted) return false;

  const startedMs = performance.now();
  // The one that failed longest ago comes first, so that two providers in an outage are tried by turns.
  const failures = latest.filter((attempt) => attempt.outcome === 'failed').sort((a, b) => a.endedMs - b.endedMs);
  const repeat = await pacer.waitOut(call, failures);
  const stoodBy = repeat ?? failures[0];
  if (!stoodBy) return false;
  const pacedMs = stoodBy.pacedMs + performance.now() - startedMs;
  attempts[attempts.indexOf(stoodBy)] = { ...stoodBy, pacedMs, ...(repeat && { batchWill: 'wait' }) };
  return repeat !== undefined;
}

function dropOldestRepeat(attempts: Attempt[]): void {
  const index = attempts.slice(0, -1).findIndex(batchWillRepeat);
  if (index === -1) return;
  const [dropped, next] = attempts.slice(index) as [Attempt, Attempt];
  // Its time was spent waiting out the limit, and must stay out of the call's own.
  attempts.splice(index, 2, { ...next, pacedMs: next.pacedMs + dropped.pacedMs + dropped.durationMs });
}
