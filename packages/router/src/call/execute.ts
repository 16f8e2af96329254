import { sleep } from '@decisions/protocol/internal';
import type { Route } from '../routing/route';
import { type Attempt, batchWillRepeat } from './attempt';
import { runHedged } from './hedge';
import { nextStep } from './next-step';
import { type AttemptContext, runAttempt } from './run-attempt';

/** A batch can meet a rate limit thousands of times, and a row must not grow with that. */
const MAX_ATTEMPTS_KEPT = 20;

/** Makes attempts until one answers or none is left to make, and returns them in order. It never throws. */
export async function execute(context: AttemptContext, route: Route): Promise<Attempt[]> {
  const { call, services } = context;
  const { signal, hedgeAfterMs } = call;
  const attempts: Attempt[] = [];
  for (;;) {
    const step = nextStep(call, route, services.breakers, attempts);
    if (step?.delayMs) await sleep(Math.ceil(step.delayMs), signal);
    if (!step || signal?.aborted) return attempts;

    if (step.alternatives?.length && hedgeAfterMs !== undefined) {
      attempts.push(...(await runHedged(context, step, hedgeAfterMs)));
    } else attempts.push(await runAttempt(context, step, signal));

    if (attempts.length > MAX_ATTEMPTS_KEPT) dropOldestRepeat(attempts);
  }
}

function dropOldestRepeat(attempts: Attempt[]): void {
  const index = attempts.slice(0, -1).findIndex(batchWillRepeat);
  if (index === -1) return;
  const [dropped, next] = attempts.slice(index) as [Attempt, Attempt];
  // Its time was spent waiting out the limit, and must stay out of the call's own.
  attempts.splice(index, 2, { ...next, pacedMs: next.pacedMs + dropped.pacedMs + dropped.durationMs });
}
