import { onAbort } from '@decisions/protocol/internal';
import type { Target } from '../routing/route';
import { type Attempt, isAnswered, isFinal } from './attempt';
import { type AttemptContext, runAttempt } from './run-attempt';

/**
 * Asks `target`, and `alternative` too if that is still running after `hedgeAfterMs`. The first answer cancels the
 * other attempt. Returns one attempt or both, of which at most one is an answer.
 */
export async function runHedged(
  context: AttemptContext,
  { target, alternative }: { readonly target: Target; readonly alternative: Target },
  hedgeAfterMs: number,
): Promise<Attempt[]> {
  const { signal } = context.call;
  const race = new AbortController();
  const unlisten = signal && onAbort(signal, (reason) => race.abort(reason));
  let timer: ReturnType<typeof setTimeout> | undefined;
  let hedging: Promise<Attempt> | undefined;

  const runHedge = async (): Promise<Attempt> => {
    const hedge = await runAttempt(context, { target: alternative, alternative: target }, race.signal);
    if (isAnswered(hedge)) race.abort();
    // The first attempt was running meanwhile, so a batch's pace cost the call nothing.
    return { ...hedge, pacedMs: 0 };
  };
  const startClock = (): void => {
    timer = setTimeout(() => {
      hedging = runHedge();
    }, hedgeAfterMs);
  };

  const first = await runAttempt(context, { target, alternative }, race.signal, startClock);
  clearTimeout(timer);
  if (hedging && (isAnswered(first) || isFinal(first))) race.abort();
  const hedge = await hedging;
  unlisten?.();
  if (!hedge) return [first];
  const { durationMs, pacedMs } = hedge;
  const isTie = isAnswered(first) && isAnswered(hedge);
  return [first, isTie ? { outcome: 'cancelled', target: alternative, durationMs, pacedMs } : hedge];
}
