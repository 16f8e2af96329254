import { onAbort, startRunningTimer } from '@decisions/protocol/internal';
import { type Attempt, isAnswered, isFinal, wasSkipped } from '../model/attempt';
import type { Step } from './next-step';
import { type AttemptContext, runAttempt } from './run-attempt';

/**
 * Runs the step, and its first alternative too if it is still running after `hedgeAfterMs`. The first answer cancels the
 * other attempt, so at most one of those returned is an answer.
 */
export async function runHedged(context: AttemptContext, step: Step, hedgeAfterMs: number): Promise<Attempt[]> {
  const { signal } = context.call;
  const race = new AbortController();
  const unlisten = signal && onAbort(signal, (reason) => race.abort(reason));
  let stopClock: (() => void) | undefined;
  let hedging: Promise<Attempt[]> | undefined;

  const first = await runAttempt(context, step, race.signal, () => {
    stopClock = startRunningTimer(hedgeAfterMs, () => {
      hedging = runHedge(context, step, race);
    });
  });
  stopClock?.();
  if (hedging && (isAnswered(first) || isFinal(first))) race.abort();
  const hedges = (await hedging) ?? [];
  unlisten?.();
  // Both can answer in one turn of the event loop.
  return [first, ...hedges.map((hedge) => (isAnswered(first) && isAnswered(hedge) ? cancelled(hedge) : hedge))];
}

async function runHedge(context: AttemptContext, step: Step, race: AbortController): Promise<Attempt[]> {
  const hedges: Attempt[] = [];
  for (const target of step.alternatives ?? []) {
    const hedge = await runAttempt(context, { target, alternatives: [step.target] }, race.signal);
    if (isAnswered(hedge)) race.abort();
    hedges.push(hedge);
    if (!wasSkipped(hedge, 'disabled')) break;
  }
  return hedges;
}

function cancelled({ target, durationMs }: Attempt): Attempt {
  return { outcome: 'cancelled', target, durationMs };
}
