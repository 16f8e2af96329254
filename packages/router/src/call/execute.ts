import type { Route } from '../routing/route';
import type { Attempt } from './attempt';
import { nextStep } from './next-step';
import { type AttemptContext, runAttempt } from './run-attempt';

/** Makes attempts until one answers or none is left to make, and returns them all in order. It never throws. */
export async function execute(context: AttemptContext, route: Route): Promise<Attempt[]> {
  const { signal } = context.call;
  const attempts: Attempt[] = [];
  for (let step = nextStep(route, attempts); step && !signal?.aborted; step = nextStep(route, attempts)) {
    attempts.push(await runAttempt(context, step, signal));
  }
  return attempts;
}
