import { sleep } from '@decisions/protocol/internal';
import { type Attempt, isAnswered, latestAt } from '../model/attempt';
import { runHedged } from './hedge';
import { type AttemptContext, runAttempt } from './run-attempt';

/** A pace can repeat an attempt thousands of times, and a row must not grow with that. */
const MAX_ATTEMPTS_KEPT = 20;

/** Makes attempts until one answers or none is left to make, and returns them in order. */
export async function execute(context: AttemptContext): Promise<Attempt[]> {
  const { signal, hedgeAfterMs } = context.call;
  const attempts: Attempt[] = [];
  while (!signal?.aborted && !attempts.some(isAnswered)) {
    const next = context.pace.nextStep(context, attempts);
    const step = next instanceof Promise ? await next : next;
    if (step?.delayMs) await sleep(Math.ceil(step.delayMs), signal);
    if (!step || signal?.aborted) break;

    if (step.alternatives?.length && hedgeAfterMs !== undefined) {
      attempts.push(...(await runHedged(context, step, hedgeAfterMs)));
    } else attempts.push(await runAttempt(context, step, signal));

    const isRepeated = (attempt: Attempt): boolean => latestAt(attempt.target, attempts) !== attempt;
    if (attempts.length > MAX_ATTEMPTS_KEPT && attempts.some(isRepeated))
      attempts.splice(attempts.findIndex(isRepeated), 1);
  }
  return attempts;
}
